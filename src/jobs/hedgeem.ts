export { simulationRunner as createRunner } from '../hedgeem/simulation/block-runner.js';
