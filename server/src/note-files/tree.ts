/** A checkout's files. Paths start at its root, which is `''`, and have forward slashes. */
export interface Tree {
  /** Nothing if there is no such file. Throws if it cannot be read, or if a link leads out of the checkout. */
  read(path: string): string | undefined;
  /** Sorted, and empty for anything but a folder. */
  namesIn(folder: string): readonly string[];
  isFile(path: string): boolean;
}
