import { join } from 'node:path';
import {
  EventEmitter,
  Range,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  window,
  type Disposable,
} from 'vscode';
import type { Review, ReviewItem, ReviewProblem } from '../../common/review';
import type { OpenRelease } from './open-release';
import {
  countLeft,
  hasProblems,
  isPassed,
  itemsOf,
  needsAttention,
  tally,
  type ReviewProgress,
} from './progress';

const VIEW = 'relnote.releaseNotes';

const LONGEST_LABEL = 120;

class TreeRow extends TreeItem {
  children: TreeRow[] = [];

  constructor(label: string, fields: Partial<TreeRow>) {
    super(label);
    Object.assign(this, fields);
  }
}

function oneLine(text: string): string {
  const plain = text.replace(/\s+/g, ' ').replaceAll('`', '');
  return plain.slice(0, LONGEST_LABEL);
}

function problemIcon(isError: boolean): ThemeIcon {
  if (isError) {
    return new ThemeIcon('error', new ThemeColor('problemsErrorIcon.foreground'));
  }
  return new ThemeIcon('warning', new ThemeColor('problemsWarningIcon.foreground'));
}

/** A note's state, as words for a screen reader and as an icon. */
function stateOf(item: ReviewItem, progress: ReviewProgress): { words: string; icon: ThemeIcon } {
  if (hasProblems(item)) {
    const hasError = item.problems.some(({ isError }) => isError);
    return { words: 'has problems', icon: problemIcon(hasError) };
  }
  if (item.state === 'reviewed') {
    return { words: 'reviewed', icon: new ThemeIcon('pass', new ThemeColor('testing.iconPassed')) };
  }
  if (isPassed(item, progress)) {
    return { words: 'skipped', icon: new ThemeIcon('debug-step-over') };
  }
  return { words: 'not reviewed', icon: new ThemeIcon('circle-large-outline') };
}

function noteRow(item: ReviewItem, progress: ReviewProgress): TreeRow {
  const state = stateOf(item, progress);
  const label = `#${item.id} ${oneLine(item.text)}`;
  return new TreeRow(label, {
    id: item.id,
    iconPath: state.icon,
    tooltip: [item.text, ...item.problems.map(({ message }) => message)].join('\n\n'),
    accessibilityInformation: { label: `${label}, ${state.words}` },
    command: { command: 'relnote.reviewNotes', title: 'Review', arguments: [item.pull] },
  });
}

function problemRow(folder: string, { file, line, message, isError }: ReviewProblem): TreeRow {
  const openArguments = [Uri.file(join(folder, file)), { selection: new Range(line, 0, line, 0) }];
  return new TreeRow(file, {
    description: oneLine(message),
    tooltip: message,
    iconPath: problemIcon(isError),
    command: { command: 'vscode.open', title: 'Open', arguments: openArguments },
  });
}

function group(label: string, description: string, children: TreeRow[], isOpen: boolean): TreeRow {
  const collapsibleState = isOpen
    ? TreeItemCollapsibleState.Expanded
    : TreeItemCollapsibleState.Collapsed;
  return new TreeRow(label, { id: `section ${label}`, description, children, collapsibleState });
}

function sectionRow(title: string, items: ReviewItem[], progress: ReviewProgress): TreeRow {
  const left = countLeft(items);
  const count = left > 0 ? `${left} of ${items.length} left` : String(items.length);
  const rows = items.map((item) => noteRow(item, progress));
  return group(title, count, rows, items.some(needsAttention));
}

/**
 * First come the problems that belong to no note, then the notes with problems, and then each
 * section's other notes.
 */
function rowsOf({ review, folder, progress }: OpenRelease): TreeRow[] {
  if (!review) {
    return [];
  }
  const rows: TreeRow[] = [];

  const problems = review.problems.map((problem) => problemRow(folder, problem));
  if (problems.length > 0) {
    rows.push(group('Other Problems', String(problems.length), problems, true));
  }

  const flawed = itemsOf(review).filter(hasProblems);
  if (flawed.length > 0) {
    rows.push(sectionRow('With Problems', flawed, progress));
  }

  for (const section of review.sections) {
    const sound = section.items.filter((item) => !hasProblems(item));
    if (sound.length > 0) {
      rows.push(sectionRow(section.title, sound, progress));
    }
  }
  return rows;
}

function summaryOf(review: Review): string {
  const summary = `${tally(review)}.`;
  return review.awaitingSync > 0 ? `${summary} ${review.awaitingSync} to sync.` : summary;
}

/** The "Release Notes" view. */
export class NotesTree implements Disposable {
  private readonly changes = new EventEmitter<void>();
  private rows: TreeRow[] = [];
  private readonly view = window.createTreeView<TreeRow>(VIEW, {
    treeDataProvider: {
      onDidChangeTreeData: this.changes.event,
      getTreeItem: (row) => row,
      getChildren: (row) => row?.children ?? this.rows,
    },
  });

  /** `name` tells the release from others in the workspace. */
  show(release: OpenRelease | undefined, name?: string): void {
    const review = release?.review;
    const left = countLeft(itemsOf(review));
    this.rows = release ? rowsOf(release) : [];
    this.view.title = name;
    this.view.message = review && summaryOf(review);
    this.view.badge = { value: left, tooltip: `${left} left to review` };
    this.changes.fire();
  }

  dispose(): void {
    this.view.dispose();
    this.changes.dispose();
  }
}
