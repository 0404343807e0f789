import { MarkdownString, StatusBarAlignment, ThemeColor, window, type Disposable, type TextDocument } from 'vscode';
import type { Report } from '../common/report';
import { findDraft } from './focus';
import type { Homes } from './homes';
import type { LanguageServer } from './language-server';
import { messageAsMarkdown } from '../common/markdown-text';
import { ReportFollower } from './report-follower';

const LOOKS = {
  clear: { icon: 'pass', background: undefined },
  flawed: { icon: 'warning', background: 'statusBarItem.warningBackground' },
  blocked: { icon: 'circle-slash', background: 'statusBarItem.errorBackground' },
};

/** The verdict at a glance, and the repository where it had to be assumed. */
export class StatusBar implements Disposable {
  private readonly verdict = window.createStatusBarItem('relnote.verdict', StatusBarAlignment.Left, -10);
  private readonly repository = window.createStatusBarItem('relnote.repository', StatusBarAlignment.Left, -11);
  private readonly follower: ReportFollower;

  constructor(
    server: LanguageServer,
    private readonly homes: Homes,
  ) {
    this.verdict.name = 'Relnote Verdict';
    this.verdict.command = 'relnote.showPreview';
    this.repository.name = 'Relnote Repository';
    this.repository.command = 'relnote.changeRepository';
    this.repository.tooltip = 'The repository that this draft is taken to belong to. Click to change it.';
    this.follower = new ReportFollower(server, findDraft, (report, document) => this.show(report, document));
  }

  dispose(): void {
    for (const part of [this.follower, this.verdict, this.repository]) part.dispose();
  }

  private show(report: Report | null, document: TextDocument | undefined): void {
    const { verdict, repository } = this;
    if (!report || !document) {
      verdict.hide();
      repository.hide();
      return;
    }
    const { icon, background } = LOOKS[report.verdict];
    const obstacles = [...report.blockers, ...report.flaws].map(({ message }) => `- ${messageAsMarkdown(message)}\n`);
    const which = report.placeInLog ? `Message ${report.placeInLog.number}: ` : '';
    verdict.text = `$(${icon}) ${which}${report.headline}`;
    verdict.backgroundColor = background === undefined ? undefined : new ThemeColor(background);
    verdict.tooltip = new MarkdownString(`${obstacles.join('')}\nClick to preview the outcome.`);
    verdict.show();
    repository.text = `$(repo) ${report.repository ?? 'No repository'}`;
    if (this.homes.isAssumed(document.uri)) repository.show();
    else repository.hide();
  }
}
