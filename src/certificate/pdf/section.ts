import type { Content } from 'pdfmake/interfaces.js';

export interface Section {
  title: string;
  /** It stays on the page of the title. */
  opening: Content;
  /** Its first item stays there too, if it is short enough and the section does not run on. */
  body: Content[];
  runsOn?: boolean;
}
