/** The editor's `relnote` settings, as both sides read them. */
export interface Settings {
  /** Severities by rule id. */
  rules: Record<string, 'error' | 'warning' | 'info' | 'off'>;
  repository: string;
  github: { enabled: boolean; enterpriseUrl: string };
}

const SEVERITIES: readonly unknown[] = ['error', 'warning', 'info', 'off'];

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

function textOrEmpty(value: unknown): string {
  return typeof value === 'string' ? value.trim() : '';
}

/** Settings are typed by hand, so anything that is not of the right type counts as unset. */
export function readSettings(value: unknown): Settings {
  const { rules, repository, github } = fieldsOf(value);
  const { enabled, enterpriseUrl } = fieldsOf(github);
  const severities = Object.entries(fieldsOf(rules)).filter(([, severity]) =>
    SEVERITIES.includes(severity),
  );
  return {
    rules: Object.fromEntries(severities) as Settings['rules'],
    repository: textOrEmpty(repository),
    github: { enabled: enabled !== false, enterpriseUrl: textOrEmpty(enterpriseUrl) },
  };
}
