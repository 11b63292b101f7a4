/** Remembers the last result, for as long as the arguments are the very same values. */
export function memoLast<Args extends unknown[], Result>(make: (...args: Args) => Result): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last?.args.every((each, index) => Object.is(each, args[index]))) last = { args, result: make(...args) };
    return last.result;
  };
}
