// The shapes of what the server sends. `../views.rs` makes them.

/** A statement, after the marker who made it. */
type Said<T> = [string, T];

interface Part { name: string; max_score: number; is_by_hand: boolean }
interface Item { id: string; part: string; versions: Said<{ text: string; points: number }>[] }
interface Line { label: string; name: string; work: string; total: number | null; is_marked: boolean[]; doubts: string[] }
interface Group { exercise: string; title: string; students: string[] }
interface Share { nth: number; of: number; part: string | null }

interface Class {
  marker: string;
  parts: Part[];
  rubric: Item[];
  students: Line[];
  absent: string[];
  groups: Group[];
  earlier_comments: string[];
  shares: Record<string, Share>;
  notes: string[];
}

interface GivenMark { score: number | null; items: string[]; out_of: number; with: string[] }
interface Arrangement { extension_days: number | null; days_late: number | null; with: string | null }
interface SourceFile { path: string; name: string; is_changed: boolean; lines: { number: number | null; class: string; text: string }[] }
interface Cause { sentence: string; ids: string[]; accounts: string[] }
type Written = string | { tag: keyof HTMLElementTagNameMap; start: number | null; children: Written[] };

interface Remark {
  id: string | null;
  marker: string;
  part: string | null;
  line: [string, number] | null;
  text: string;
  shown: string;
}

interface Exercise {
  name: string;
  mark: string;
  note: string;
  answers: Written[][];
  no_answers: string | null;
  others: string;
  predictions: { case: string; about: string; answer: string; result: string }[];
  files: SourceFile[];
  warnings: string;
  pieces: { text: string; causes: Cause[] }[];
}

interface Student {
  label: string;
  steps: { name: string; points: string; how: string }[];
  parts: { mark: string; given: Said<GivenMark>[]; is_of_other_work: boolean }[];
  exercises: Exercise[];
  comments: Remark[];
  arrangements: Said<Arrangement>[];
}
