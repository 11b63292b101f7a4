// The peak in `process.resourceUsage()` can be the parent's, from before the program was replaced.
process.on('exit', () => {
  console.error(/VmHWM:\s*(\d+)/.exec(require('node:fs').readFileSync('/proc/self/status', 'utf8'))?.[1]);
});
