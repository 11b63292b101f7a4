import { noticeLines } from '../../components/notice-lines.ts';
import type { Dashboard } from '../../store/dashboard.ts';

export function readNotice({ dialog, notice }: Dashboard): void {
  const { kind, text } = notice.last() ?? { kind: 'done', text: 'There has been no message yet.' };
  dialog.pager({
    page: (width) => ({ title: 'Last message', lines: noticeLines(kind, text, width, Number.POSITIVE_INFINITY) }),
  });
}
