export { betLogRunner as createRunner } from '../audit/bet-log-writer.js';
