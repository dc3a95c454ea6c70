export { tableRunner as createRunner } from '../audit/table/generate.js';
