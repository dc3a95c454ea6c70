import { describe, expect, it } from 'vitest';
import { cli, expectRefusal, scratch } from '../support/cli.js';

describe('solve', () => {
  it('writes a margin for floor:0.1 with which simulate passes 97% on another seed', () => {
    const solved = cli('solve --rounding floor:0.1 --rounds 200000 --seed a --write s.yaml --json');
    const [{ cell, houseMargin, theoreticalRtp }] = solved.json().cells;
    expect([solved.status, solved.stderr, cell]).toEqual([0, '', 1]);
    expect(theoreticalRtp).toBeCloseTo(0.97, 3);
    const checked = cli('simulate s.yaml --target 97% --seed b --json', { cwd: solved.cwd });
    expect(checked.json()).toMatchObject({
      scenario: { name: 's' },
      cells: [{ houseMargin, verdict: 'PASS' }],
    });
  });

  it('shows which roundings reach the target with no bet above 100%, and fails the rest', () => {
    const { status, stdout, stderr } = cli(
      'solve --rounding floor:0.01,floor:0.1,nearest:0.1,ladder --rounds 200000 --seed a',
    );
    expect(status).toBe(1);
    expect(stdout).toMatch(/4 {2}ladder +-2\.\d{3}% .* over: 104\.\d\d% {2}FAIL/);
    expect(stdout).toMatch('with no bet above 100%: cells 1-2.');
    expect(stdout).toMatch(/Cell 3: FAIL. A bet is over the highest return/);
    expect(stderr).toMatch(/Cell 4: The margin is negative/);
    expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
  });

  it('fails a cell that no margin brings within tolerance, and names the nearest', () => {
    const { status, stdout } = cli(
      'solve --stages ante --rounding floor:1 --max-stake-per-hand 50,100 --rounds 1000',
    );
    expect(status).toBe(1);
    const text = stdout.replace(/\s+/g, ' ');
    expect(text).toMatch('Cell 1: FAIL. The strategy places no bet at any margin');
    expect(text).toMatch(/Cell 2: FAIL. No margin .* within 97% ± 0.1%. The nearest, -6.636%/);
  });

  it('reaches a target that only a tight cap brings within the range of margins', () => {
    const { cells } = cli('solve --target 70% --max-odds 5 --rounds 20000 --seed a --json').json();
    expect(cells[0].searchedRtp).toBeCloseTo(0.7, 3);
  });

  it('confirms on deals that it did not search, as simulate does with the file written', () => {
    const cwd = scratch({
      'game.yaml': `
        seed: 007
        rounds: 9000
        stages: flop+turn
        maxStakePerHand: 100
        rounding: [{ below: 4, step: 0.05 }, { step: 0.5 }]
        sweep: { strategy: [random, { pick: best-value, minOdds: 2 }] }`,
    });
    const solved = cli('solve game.yaml --write solved.json --workers 1 --json', { cwd });
    expect(cli('solve game.yaml --workers 3 --json', { cwd }).stdout).toBe(solved.stdout);
    const { cells } = solved.json();
    const simulated = cli('simulate solved.json --json', { cwd }).json().cells;
    const figures = ({ houseMargin, theoreticalRtp }) => ({ houseMargin, theoreticalRtp });
    expect(simulated.map(figures)).toEqual(cells.map(figures));
    expect(JSON.parse(solved.read('solved.json')).cells).toHaveLength(2);
    for (const cell of cells) expect(cell.searchedRtp).not.toBe(cell.theoreticalRtp);
  });

  it('refuses, before it starts, to write over its own scenario or where it cannot', () => {
    const text = 'rounds: 1e12 # mine\n';
    const cwd = scratch({ 'game.yaml': text });
    const refused = cli('solve game.yaml --write ./game.yaml', { cwd });
    expectRefusal(refused, '--write', 'would replace the input game.yaml');
    expect(refused.read('game.yaml')).toBe(text);
    expectRefusal(cli('solve game.yaml --write game.yaml/solved.yaml', { cwd }), 'cannot write');
  });
});
