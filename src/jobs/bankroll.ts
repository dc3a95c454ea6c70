export { blockPlayer as createRunner } from '../workbench/bankroll/play-block.js';
