/** The type of the death of one who leaves the match. */
export const LEFT = 'damage.left'

const VERBS: Readonly<Record<string, string>> = { 'damage.blast': 'blew up', 'damage.fire': 'burnt' }

/** What a kill feed says for a death by this type of damage. */
export function verbOf(type: string): string {
  return VERBS[type] ?? 'killed'
}
