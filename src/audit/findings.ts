/** The wrong pricing makes every row a finding, and a file may have billions. */
export const MOST_FINDINGS_KEPT = 100_000;

/** Counts every finding, and keeps those on the first lines, in whatever order they are found. */
export class Findings<Finding> {
  count = 0;
  private found: { line: number; finding: Finding }[] = [];
  /** Findings from this line on are only counted, since enough are kept from earlier lines. */
  private lastLine = Number.POSITIVE_INFINITY;

  constructor(private readonly most: number = MOST_FINDINGS_KEPT) {}

  add(line: number, describe: () => Finding): void {
    this.count++;
    if (line >= this.lastLine) return;
    if (this.found.push({ line, finding: describe() }) > this.most + MOST_FINDINGS_KEPT)
      this.trim();
  }

  /** In the order of their lines. */
  get kept(): Finding[] {
    this.trim();
    return this.found.map(({ finding }) => finding);
  }

  private trim(): void {
    this.found.sort((a, b) => a.line - b.line);
    this.lastLine = this.found.splice(this.most)[0]?.line ?? this.lastLine;
  }
}
