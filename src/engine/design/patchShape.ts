/** How many times and positions are read at once. */
export type Shape = readonly [times: number, positions: number];

/** Spread over the whole field. */
export const FIRST_LOOK: Shape = [10, 20];

export const PATCH: Shape = [8, 20];

export const readingsOf = ([times, positions]: Shape) => times * positions;
