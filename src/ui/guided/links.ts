import type { Link } from '../../engine/link/types.ts';

export const INDEX_LINK: Link = { view: 'lessons', settings: {} };
export const GAME_LINK: Link = { view: 'game', settings: {} };
