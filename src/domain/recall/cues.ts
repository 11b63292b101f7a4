// Cue words only nudge a passage's rank. One without them is ranked by what it adds and by how its turn went.

/** `\b` knows only ASCII, so words in other scripts are matched anywhere. */
function cue(words: string, fragments: string): RegExp {
  return new RegExp(
    `\\b(?:${words.trim().replace(/\s*\n\s*/g, '|')})\\b|${fragments.trim().replace(/\s*\n\s*/g, '|')}`,
    'i',
  );
}

/** It holds beyond the turn that it was said in. */
export const LASTING = cue(
  `always|never|must|from now on|going forward|everywhere|anywhere|every|whenever|ever|any|at all|rule|convention|policy
   off.limits|stays?|remains?|remember|keep in mind|forbidden|not allowed|required|ha(?:s|ve) to|only|prefer|don['’]?t (?:touch|use|add|change)|do not|no new
   immer|nie|niemals|muss|müssen|darf|dürfen|ab jetzt|ab sofort|künftig|jede[rsnm]?|regel|tabu|bleib(?:t|en)|nur|grundsätzlich
   siempre|nunca|debe[ns]?|a partir de|regla|cada|prohibido|sempre|deve[m]?|regra|toujours|jamais|doi(?:t|vent)|désormais|chaque|interdit`,
  `必ず|絶対|常に|禁止|今後|以降|ルール|すべて|全て|こと。|統一|のまま|必须|永远|始终|一律|以后|所有|不得|항상|절대|반드시|앞으로|всегда|никогда|нельзя|должн|только`,
);

/** It takes something back. */
export const REVERSING = cue(
  `actually|instead|after all|scratch|scrap|(?<!I |n['’]t )forget|on reflection|leave (?:it|that) out|(?:is|are) off|cancel(?:l?ed)?|drop(?:ped)?|no longer|any ?more|changed? (?:of|my)|correction|second thoughts?|take (?:that|it) back|earlier|lifted|called off
   doch|stattdessen|vergiss|gestrichen|streich|nicht mehr|korrektur|entfällt|mejor|olvida|ya no|en vez|en lugar|cancela|esquece|finalement|oublie|plutôt|annule`,
  `やっぱり|やはり|訂正|撤回|取りやめ|中止|やめ|代わりに|ではなく|改为|取消|算了|改成|취소|대신|отмен|вместо|забудь`,
);

/** It settles something, or says why something cannot work. */
export const CONCLUDING = cue(
  `decided?|decision|chose|going with|went with|settled|opted|because|root cause|turn(?:s|ed) out|rather than|instead|reverted|backed out|rolled back|dead end|abandon(?:ed)?|ruled out|tried|gave up|(?:does|did|will|wo|can)(?:n['’]?t| ?not)|so
   entschieden|weil|ursache|stattdessen|statt|verworfen|zurückgenommen|versucht|deshalb|daher|sackgasse|porque|decid[ií]|descart\\w+|causa|parce que|abandonn\\w*|plutôt`,
  `決め|採用|理由|原因|ため|ので|断念|戻し|試し|ではなく|决定|因为|放弃|결정|때문|решил|потому`,
);
