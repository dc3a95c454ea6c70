export { blockCounter as createRunner } from '../workbench/solve/count-block.js';
