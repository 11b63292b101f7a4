import { locate } from '../../src/git/locate.ts';
import { takeSnapshot } from '../../src/git/snapshot.ts';

// Takes one snapshot and prints it, for tests that need a process to race, kill or run as another user.
const [root, store] = process.argv.slice(2);
takeSnapshot(locate(root), store).then((snapshot) => console.log(JSON.stringify(snapshot)));
