/** The wrong pricing makes every row a finding, and a file may have billions. */
export const MOST_FINDINGS_KEPT = 100_000;

/** Counts every finding, and keeps the first ones. */
export class Findings<Finding> {
  count = 0;
  readonly kept: Finding[] = [];

  constructor(private readonly most: number = MOST_FINDINGS_KEPT) {}

  add(describe: () => Finding): void {
    if (++this.count <= this.most) this.kept.push(describe());
  }
}
