import type { Remote } from 'comlink';
import { create } from 'zustand';
import { isInputError } from '../../engine/errors.ts';
import { type Sample, SAMPLES } from '../../engine/tables/samples.ts';
import { checkTableBytes } from '../../engine/tables/text.ts';
import type { TableText } from '../../engine/tables/types.ts';
import { checkSavedBytes, EMPTY_WORK } from '../../engine/tables/work.ts';
import { unpackWork } from '../../engine/tables/workLink.ts';
import { changeWork, openWork, showProblem, useDataWork } from '../../state/dataWork.ts';
import { updateLink, useLink } from '../../state/link.ts';
import { failureOf } from '../../worker/client.ts';
import type { DataApi } from '../../worker/data.worker.ts';
import { dataWorkers } from '../../worker/kinds.ts';
import { withoutFlags } from './JobStatus.tsx';

let intake = new AbortController();

/** In a slot of its own, so that a file need not wait for a fit. */
const ask: <Result>(call: (api: Remote<DataApi>) => Promise<Result>) => Promise<Result> = (call) =>
  dataWorkers.ask(intake.signal, call, 'intake');

/** How many files or pastes are being checked. */
export const useIntake = create(() => 0);

export function cancelIntake(): void {
  intake.abort();
  intake = new AbortController();
}

/** Takes tables, or one file of saved work. The open work changes only if all of them are good. */
export async function takeFiles(files: File[]): Promise<void> {
  if (files.length === 0) return;
  const saved = files.find(({ name }) => /\.json$/i.test(name));
  if (saved && files.length > 1)
    return showProblem(`Open ${saved.name} on its own, and then add the tables.`);
  const problem = await attempt(async () => {
    if (!saved) return addTables(files, false);
    checkSavedBytes(saved.name, saved.size);
    await openWork(await ask((api) => api.openSaved(saved)));
  });
  if (problem) showProblem(problem);
}

/** Resolves to what is wrong with the text, if anything is. A next run always joins the open work. */
export function takePasted(text: string, isNextRun: boolean): Promise<string | undefined> {
  const names = useDataWork.getState().work.tables.map(({ name }) => name);
  let number = 1;
  while (names.includes(`Pasted table ${number}`)) number++;
  return attempt(() => addTables([{ name: `Pasted table ${number}`, text }], isNextRun));
}

export function openSample(key: keyof typeof SAMPLES): void {
  const { table, credit, options, inputs }: Sample = SAMPLES[key];
  const fit = { ...EMPTY_WORK.fit, ...options };
  void openWork({ ...EMPTY_WORK, tables: [{ ...table(), credit }], read: { inputs }, fit }, `sample:${key}`);
}

export async function openLinkData(data: string): Promise<void> {
  try {
    // Until it is stored, the address is the only copy.
    if (!(await openWork(unpackWork(data), data))) return;
  } catch (error) {
    if (!isInputError(error)) throw error;
    showProblem(error.message);
  }
  // Left in the address, the tables would travel on unasked, and a reload would hide any changes.
  if (useLink.getState().link.data === data) updateLink({ data: undefined }, { replace: true });
}

async function addTables(sources: (File | TableText)[], isNextRun: boolean): Promise<void> {
  const size = (list: (File | TableText)[]) =>
    list.reduce((total, source) => total + (source instanceof File ? source.size : source.text.length), 0);
  checkTableBytes(size(sources));
  const { place, work: before } = useDataWork.getState();
  const { tables, isRelated } = await ask((api) => api.admit(sources, before.tables[0]));
  const { work, place: placeNow } = useDataWork.getState();
  if (placeNow !== place || work.tables.length === 0 || !(isRelated || isNextRun)) {
    await openWork({ ...EMPTY_WORK, tables });
    return;
  }
  checkTableBytes(size([...work.tables, ...tables]));
  await changeWork({ tables: [...work.tables, ...tables] });
}

async function attempt(work: () => Promise<void>): Promise<string | undefined> {
  useIntake.setState((count) => count + 1, true);
  try {
    await work();
    return undefined;
  } catch (error) {
    return withoutFlags(failureOf(error)?.message ?? 'Cancelled. Nothing was added.');
  } finally {
    useIntake.setState((count) => count - 1, true);
    // The worker would otherwise go on holding the memory of a large file.
    if (useIntake.getState() === 0) cancelIntake();
  }
}
