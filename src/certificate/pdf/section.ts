import type { Content } from 'pdfmake/interfaces.js';

export interface Section {
  title: string;
  /** It stays on the page of the title. */
  opening: Content;
  body: Content[];
}
