type Trait = null | boolean | number | string | readonly Trait[] | Traits

/**
 * The traits that your game uses, so that they are typed wherever they are read and written:
 * `declare module 'bitplay' { interface ItemTraits { durability: number } }`.
 */
export interface ItemTraits {}

/** What sets a stack or an inventory apart, as plain JSON. Traits are frozen, and compared by value. */
export type Traits = Readonly<Partial<ItemTraits>> & { readonly [name: string]: Trait | undefined }

/** Whether two traits are equal by value, whatever the order of their keys. */
export function areSameTraits(a: Trait | undefined, b: Trait | undefined): boolean {
  if (a === b) return true
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object' || Array.isArray(a) !== Array.isArray(b)) return false
  for (const key of Object.keys(a)) if (!areSameTraits(ownTrait(a, key), ownTrait(b, key))) return false
  for (const key of Object.keys(b)) if (ownTrait(b, key) !== undefined && ownTrait(a, key) === undefined) return false
  return true
}

function ownTrait(traits: object, key: string): Trait | undefined {
  return Object.hasOwn(traits, key) ? (traits as Traits)[key] : undefined
}

const keys = new WeakMap<Traits, string>()

/** A text that equal traits share and no others do, by which a `Map` finds them. `''` for none. */
export function traitsKey(traits: Traits): string {
  // Unlike `Object.keys`, this allocates nothing for the many stacks that have no traits.
  for (const name in traits) if (traits[name] !== undefined) return keys.get(traits) ?? makeKey(traits)
  return ''
}

function makeKey(traits: Traits): string {
  const key = spell(traits)
  if (Object.isFrozen(traits)) keys.set(traits, key)
  return key
}

function spell(trait: Trait | undefined): string {
  if (typeof trait === 'string') return JSON.stringify(trait)
  if (!trait || typeof trait !== 'object') return String(trait)
  const names = Object.keys(trait).filter((name) => ownTrait(trait, name) !== undefined)
  const members = names.sort().map((name) => `${spell(name)}:${spell(ownTrait(trait, name))}`)
  return `${Array.isArray(trait) ? '[' : '{'}${members.join()}}`
}
