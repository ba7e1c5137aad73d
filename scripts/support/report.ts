export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** "met", or "MISSED", which also makes the script fail. */
export function verdict(measured: number, target: number): string {
  if (measured <= target) return 'met';
  process.exitCode = 1;
  return 'MISSED';
}

/** Prints a Markdown table whose first row is its head. */
export function printTable(title: string, rows: (string | number)[][]): void {
  const cells = rows.map((row) => row.map(String));
  const widths = (cells[0] ?? []).map((_, column) => Math.max(...cells.map((row) => row[column]?.length ?? 0)));
  const [head, ...body] = cells.map(
    (row) => `| ${widths.map((width, column) => (row[column] ?? '').padEnd(width)).join(' | ')} |`,
  );
  console.log(
    [`\n## ${title}\n`, head, `|${widths.map((width) => '-'.repeat(width + 2)).join('|')}|`, ...body].join('\n'),
  );
}
