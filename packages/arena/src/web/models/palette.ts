// `style.css` has the teams' colours too.

const TEAMS: Readonly<Record<string, number>> = { 'team.red': 0xff5a4a, 'team.blue': 0x3fa4ff }

export const DARK = 0x232733
export const STEEL = 0xc4ccda
export const GOLD = 0xffcf40
export const FIRE = 0xff9a3d
export const WHITE = 0xffffff
/** Keys, and the doors that need one. */
export const LOCKED = 0xf08cff
export const UNLOCKED = 0x4fe0b5

export function colourOfTeam(team: string): number {
  return TEAMS[team] ?? (team === '' ? STEEL : 0xc9a0ff)
}
