/** Shares a long list of files among the processor's cores. Each thread runs this same bundle. */
import { availableParallelism } from 'node:os';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { checkShare, type Share, type ShareResult } from './check-share';
import { STANDARD_INPUT } from './inputs';

/** With fewer files, a thread takes longer to start than it saves. */
const FEWEST_FILES_PER_THREAD = 250;
const MOST_THREADS = 4;

type Message = { said: string } | { result: ShareResult };

function inThread(share: Share, say: (message: string) => void): Promise<ShareResult> {
  return new Promise((resolve, reject) => {
    new Worker(__filename, { workerData: share })
      .on('message', (message: Message) => ('said' in message ? say(message.said) : resolve(message.result)))
      .on('error', reject);
  });
}

/** What a thread does in place of reading the command line. */
export async function serveShare(): Promise<void> {
  // The optimiser would take a core from the threads, to speed up code that has nearly finished. This holds for the
  // whole process, and is set here because V8 refuses saved bytecode once a flag has changed.
  (await import('node:v8')).setFlagsFromString('--no-opt');
  const post = (message: Message): void => parentPort?.postMessage(message);
  post({ result: await checkShare(workerData as Share, (said) => post({ said })) });
}

/** The results come in the order of the files. */
export async function checkInShares(whole: Share, say: (message: string) => void): Promise<ShareResult[]> {
  const { options } = whole;
  const files = [...new Set(whole.files)];
  const count = Math.min(Math.floor(files.length / FEWEST_FILES_PER_THREAD), MOST_THREADS);
  // Writes, requests to GitHub and standard input each need one owner.
  const canShare = count > 1 && !options.fix && !options.online && !files.includes(STANDARD_INPUT);
  if (!canShare) return [await checkShare(whole, say)];
  const size = Math.ceil(files.length / Math.min(count, availableParallelism()));
  const shares = Array.from({ length: Math.ceil(files.length / size) }, (_, index) => ({
    ...whole,
    files: files.slice(index * size, (index + 1) * size),
  }));
  const others = shares.slice(1).map((share) => inThread(share, say));
  return Promise.all([...shares.slice(0, 1).map((share) => checkShare(share, say)), ...others]);
}
