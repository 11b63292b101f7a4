/** The words and tools of one kind of project. `{slots}` are filled anew in each turn. */
export interface ProjectKind {
  nouns: string;
  traits: string;
  naming: 'camel' | 'snake';
  folders: string;
  file: string;
  test: string;
  lint: string;
  passed: string;
  failed: string;
  traces: string[];
}

export const VERBS = `load save parse build find list merge format validate resolve fetch apply compute render sync count
  normalize update create remove sort group collect convert prepare refresh select compare encode expand`;

export const PROJECTS: Record<string, ProjectKind> = {
  shop: {
    nouns: `cart order invoice coupon customer address shipment refund product variant wishlist review supplier
      voucher category bundle receipt payment stock warehouse parcel discount subscription banner`,
    traits: 'total status currency quantity label weight region code owner expiry price rank source note',
    naming: 'camel',
    folders: 'api models services views jobs admin',
    file: 'src/{folder}/{noun}.ts',
    test: 'npx vitest run test/{folder}/{noun}.test.ts',
    lint: 'npx eslint {file}',
    passed:
      ' ✓ test/{folder}/{noun}.test.ts ({n} tests) {big}ms\n\n Test Files  1 passed (1)\n      Tests  {n} passed ({n})',
    failed:
      ' FAIL  test/{folder}/{noun}.test.ts > {fn} > sets {field}\nAssertionError: expected {n} to be {big}\n ❯ test/{folder}/{noun}.test.ts:{line}:{m}\n\n      Tests  1 failed | {n} passed',
    traces: [
      "TypeError: Cannot read properties of undefined (reading '{field}')\n    at {fn} ({file}:{line}:{m})\n    at async {fn2} ({file2}:{big}:{n})\n    at async Router.handle (node_modules/router/index.js:291:7)",
      "{file}({line},{m}): error TS2339: Property '{field2}' does not exist on type '{type}'.\n{file2}({big},{n}): error TS2554: Expected 2 arguments, but got 1.",
      'POST /{noun}s/{big} 500 {line}ms\nerror: null value in column "{trait}" of relation "{noun}s" violates not-null constraint\n    at {fn} ({file}:{line}:{n})',
    ],
  },
  pipeline: {
    nouns: `sensor reading station batch partition forecast window metric sample feed snapshot outlier region
      calendar manifest report gauge basin series bucket archive threshold channel survey`,
    traits: 'timestamp unit mean offset source quality depth count width version path interval flag height',
    naming: 'snake',
    folders: 'ingest clean transform publish checks io',
    file: 'flows/{folder}/{noun}.py',
    test: 'pytest tests/{folder}/test_{noun}.py -q',
    lint: 'ruff check {file}',
    passed: '..........                                   [100%]\n{n} passed in {m}.{line}s',
    failed:
      '....F...\nE       assert {n} == {big}\nFAILED tests/{folder}/test_{noun}.py::test_{fn} - assert {n} == {big}\n1 failed, {n} passed in {m}.{line}s',
    traces: [
      'Traceback (most recent call last):\n  File "{file2}", line {big}, in {fn2}\n    rows = {fn}(frame)\n  File "{file}", line {line}, in {fn}\n    return frame["{field}"]\nKeyError: \'{field}\'',
      '{file}:{line}: FutureWarning: Downcasting behavior is deprecated and will be removed in a future version\n  {noun}["{trait}"] = {noun}["{field2}"].fillna(0)',
      'ERROR task {fn} attempt {m} failed\n  File "{file}", line {line}, in {fn}\nValueError: Length of values ({big}) does not match length of index ({n})',
    ],
  },
  gateway: {
    nouns: `route upstream listener tenant probe header pool peer policy stream frame backend cluster lease
      quota resolver span socket filter bucket mirror zone circuit ticket`,
    traits: 'timeout weight addr state deadline size port name limit age count prefix epoch load',
    naming: 'camel',
    folders: 'proxy admin balance config health trace',
    file: 'internal/{folder}/{noun}.go',
    test: 'go test ./internal/{folder}/ -run Test{type}',
    lint: 'go vet ./internal/{folder}/',
    passed: 'ok  \texample.com/gateway/internal/{folder}\t0.{big}s',
    failed:
      '--- FAIL: Test{type} (0.0{m}s)\n    {noun}_test.go:{line}: {field} = {n}, want {big}\nFAIL\nFAIL\texample.com/gateway/internal/{folder}\t0.{big}s',
    traces: [
      'panic: runtime error: index out of range [{n}] with length {m}\n\ngoroutine {big} [running]:\n{folder}.{fn}(...)\n\t{file}:{line} +0x1d4\n{folder}.{fn2}(...)\n\t{file2}:{big} +0x88',
      '{file}:{line}:{m}: cannot use {field} (variable of type int64) as int value in argument to {fn2}',
      'level=error msg="{fn} failed" {noun}={big} err="context deadline exceeded"\nlevel=warn msg="dropping {noun}" {trait}={n} caller={file}:{line}',
    ],
  },
  indexer: {
    nouns: `segment posting term query token shard document cursor block footer lexer snippet facet scorer
      phrase field bitmap page header merger reader writer stemmer range`,
    traits: 'len offset score id depth count width kind boost span capacity order position limit',
    naming: 'snake',
    folders: 'index search store cli text codec',
    file: 'src/{folder}/{noun}.rs',
    test: 'cargo test {folder}::{noun}',
    lint: 'cargo clippy --quiet',
    passed: 'running {n} tests\n..........\ntest result: ok. {n} passed; 0 failed; 0 ignored; finished in 0.{line}s',
    failed:
      "test {folder}::{noun}::{fn} ... FAILED\nthread '{fn}' panicked at {file}:{line}:{m}:\n  left: {n}\n right: {big}\ntest result: FAILED. {n} passed; 1 failed",
    traces: [
      'error[E0502]: cannot borrow `self.{field}` as mutable because it is also borrowed as immutable\n  --> {file}:{line}:{m}\n   |\n   |     self.{fn2}(&{noun});\n   |     ^^^^ mutable borrow occurs here',
      "thread 'main' panicked at {file}:{line}:{m}:\nattempt to subtract with overflow\nstack backtrace:\n   0: {folder}::{fn}\n   1: {folder}::{fn2}\n   2: main",
      'warning: unused variable: `{field}`\n  --> {file}:{line}:{n}\nerror[E0308]: mismatched types: expected `{type}`, found `Option<{type}>`\n  --> {file2}:{big}:{m}',
    ],
  },
  clinic: {
    nouns: `patient visit reminder doctor slot room prescription allergy message profile referral insurer
      vaccine contact form result agenda consent ward dose queue badge photo holiday`,
    traits: 'date title status colour duration phone priority author kind name icon count time place',
    naming: 'camel',
    folders: 'ui data domain network widget settings',
    file: 'app/src/main/kotlin/{folder}/{type}.kt',
    test: "./gradlew test --tests '*{type}Test'",
    lint: './gradlew ktlintCheck',
    passed: '> Task :app:test\n\nBUILD SUCCESSFUL in {n}s\n{line} actionable tasks: {m} executed',
    failed:
      '{type}Test > {fn} FAILED\n    java.lang.AssertionError: expected:<{n}> but was:<{big}>\n\n{n} tests completed, 1 failed\nBUILD FAILED in {line}s',
    traces: [
      'FATAL EXCEPTION: main\njava.lang.IllegalStateException: {field} must not be null\n\tat {folder}.{type}.{fn}({type}.kt:{line})\n\tat {folder}.{type}.{fn2}({type}.kt:{big})\n\tat android.os.Looper.loop(Looper.java:288)',
      "e: {file}:{line}:{m} Unresolved reference '{fn2}'.\ne: {file2}:{big}:{n} No value passed for parameter '{field}'.",
      'W/Choreographer: Skipped {line} frames!\nD/StrictMode: policy violation; ~duration={big} ms: DiskReadViolation\n\tat {folder}.{type}.{fn}({type}.kt:{line})',
    ],
  },
  school: {
    nouns: `course pupil lesson grade teacher term quiz enrolment guardian timetable absence homework
      classroom certificate notice club trip fee attachment comment rubric seat module badge`,
    traits: 'title score year status deadline position email level slug capacity weight locale state summary',
    naming: 'snake',
    folders: 'models services jobs mailers helpers policies',
    file: 'app/{folder}/{noun}.rb',
    test: 'bundle exec rspec spec/{folder}/{noun}_spec.rb',
    lint: 'bundle exec rubocop {file}',
    passed: '..........\n\nFinished in {m}.{line} seconds\n{n} examples, 0 failures',
    failed:
      '...F....\n  1) {type}#{fn} returns the {trait}\n     Failure/Error: expect(subject.{field}).to eq({big})\n       expected: {big}\n            got: {n}\n{n} examples, 1 failure',
    traces: [
      "NoMethodError (undefined method '{field}' for nil):\n{file}:{line}:in '{fn}'\n{file2}:{big}:in 'block in {fn2}'\nCompleted 500 Internal Server Error in {big}ms",
      "ActiveRecord::RecordInvalid: Validation failed: {trait} can't be blank\n  from {file}:{line}:in '{fn}'\n  from {file2}:{n}:in '{fn2}'",
      'USE eager loading detected\n  {type} => [:{noun2}]\n  Add to your query: .includes([:{noun2}])\nCall stack\n  {file}:{line}',
    ],
  },
};
