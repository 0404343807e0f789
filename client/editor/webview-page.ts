import { randomUUID } from 'node:crypto';
import { Uri, type Webview } from 'vscode';

interface WebviewPage {
  title: string;
  /** The style sheet and the script are names of files in the folder of assets. */
  style: string;
  script?: string;
  body: string;
}

/** A page that can load and run nothing but its own style sheet and script. */
export function pageHtml(
  webview: Webview,
  assets: Uri,
  { title, style, script, body }: WebviewPage,
): string {
  const nonce = randomUUID();
  const asset = (name: string): string =>
    webview.asWebviewUri(Uri.joinPath(assets, name)).toString();
  const policy = [
    "default-src 'none'",
    `style-src 'nonce-${nonce}'`,
    `script-src 'nonce-${nonce}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join('; ');
  const scriptTag =
    script === undefined ? '' : `<script nonce="${nonce}" src="${asset(script)}"></script>`;
  return `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    <link rel="stylesheet" nonce="${nonce}" href="${asset(style)}">
  </head>
  <body>
    ${body}
    ${scriptTag}
  </body>
</html>`;
}
