/** The names along a path, which may use either kind of slash. */
export function pathParts(path: string): string[] {
  return path.split(/[\\/]/);
}

export function fileNameOf(path: string): string {
  return pathParts(path).at(-1) ?? '';
}
