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
import type { ReviewItem, ReviewProblem } from '../../common/review';
import type { OpenRelease } from './open-release';
import { countLeft, hasProblems, isPassed, itemsOf, needsAttention, tally, type Progress } from './progress';

const VIEW = 'relnote.releaseNotes';

const LONGEST_LABEL = 120;

class Row extends TreeItem {
  children: Row[] = [];

  constructor(label: string, fields: Partial<Row>) {
    super(label);
    Object.assign(this, fields);
  }
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').replaceAll('`', '').slice(0, LONGEST_LABEL);

const problemIcon = (isError: boolean): ThemeIcon =>
  isError
    ? new ThemeIcon('error', new ThemeColor('problemsErrorIcon.foreground'))
    : new ThemeIcon('warning', new ThemeColor('problemsWarningIcon.foreground'));

function stateOf(item: ReviewItem, progress: Progress): [string, ThemeIcon] {
  const { problems, state } = item;
  if (problems.length > 0) return ['has problems', problemIcon(problems.some(({ isError }) => isError))];
  if (state === 'reviewed') return ['reviewed', new ThemeIcon('pass', new ThemeColor('testing.iconPassed'))];
  return isPassed(item, progress)
    ? ['skipped', new ThemeIcon('debug-step-over')]
    : ['not reviewed', new ThemeIcon('circle-large-outline')];
}

function noteRow(item: ReviewItem, progress: Progress): Row {
  const [state, iconPath] = stateOf(item, progress);
  const label = `#${item.id} ${oneLine(item.text)}`;
  return new Row(label, {
    id: item.id,
    iconPath,
    tooltip: [item.text, ...item.problems.map(({ message }) => message)].join('\n\n'),
    accessibilityInformation: { label: `${label}, ${state}` },
    command: { command: 'relnote.reviewNotes', title: 'Review', arguments: [item.pull] },
  });
}

function problemRow(folder: string, { file, line, message, isError }: ReviewProblem): Row {
  const place = [Uri.file(join(folder, file)), { selection: new Range(line, 0, line, 0) }];
  return new Row(file, {
    description: oneLine(message),
    tooltip: message,
    iconPath: problemIcon(isError),
    command: { command: 'vscode.open', title: 'Open', arguments: place },
  });
}

function group(label: string, description: string, children: Row[], isOpen: boolean): Row {
  const collapsibleState = isOpen ? TreeItemCollapsibleState.Expanded : TreeItemCollapsibleState.Collapsed;
  return new Row(label, { id: `section ${label}`, description, children, collapsibleState });
}

function rowsOf({ review, folder, progress }: OpenRelease): Row[] {
  if (!review) return [];
  const others = review.problems.map((problem) => problemRow(folder, problem));
  const groups = [
    { title: 'With Problems', items: itemsOf(review).filter(hasProblems) },
    ...review.sections.map(({ title, items }) => ({ title, items: items.filter((item) => !hasProblems(item)) })),
  ];
  const sections = groups
    .filter(({ items }) => items.length > 0)
    .map(({ title, items }) => {
      const left = countLeft(items);
      const count = left > 0 ? `${left} of ${items.length} left` : String(items.length);
      const rows = items.map((item) => noteRow(item, progress));
      return group(title, count, rows, items.some(needsAttention));
    });
  return others.length > 0 ? [group('Other Problems', String(others.length), others, true), ...sections] : sections;
}

/** The "Release Notes" view. */
export class NotesTree implements Disposable {
  private readonly changes = new EventEmitter<void>();
  private rows: Row[] = [];
  private readonly view = window.createTreeView<Row>(VIEW, {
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
    this.view.message =
      review && `${tally(review)}.${review.awaitingSync > 0 ? ` ${review.awaitingSync} to sync.` : ''}`;
    this.view.badge = { value: left, tooltip: `${left} left to review` };
    this.changes.fire();
  }

  dispose(): void {
    this.view.dispose();
    this.changes.dispose();
  }
}
