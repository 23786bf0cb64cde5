const VERBS: Readonly<Record<string, string>> = { 'damage.blast': 'blew up', 'damage.fire': 'burnt' }

/** What a kill feed says for a death by this type of damage. */
export function verbOf(type: string): string {
  return VERBS[type] ?? 'killed'
}
