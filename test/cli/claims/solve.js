export { ofPlay as inputs } from './cells.js';
