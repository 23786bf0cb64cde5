/**
 * Why something was refused: one of bitplay's reasons, a plugin's from `Reasons`, or your game's, which begin with `game.`.
 * bitplay's are listed in one place because a refusal crosses packages: a door may answer with the reason of its key's condition.
 */
export type Reason = BuiltInReason | DeclaredReason

/**
 * The reasons of plugins, by prefix. A plugin adds its own, here `weapons.empty` and `weapons.reloading`, with
 * `declare module 'bitplay/plugin' { interface Reasons { weapons: 'empty' | 'reloading' } }`.
 */
export interface Reasons {
  /** A game needs to declare nothing. */
  game: string
}

/** The reasons of the game and of plugins. */
export type DeclaredReason = { [Prefix in keyof Reasons]: `${Prefix}.${Reasons[Prefix]}` }[keyof Reasons]

/** The reasons that bitplay's own packages give. */
export type BuiltInReason =
  | `core.${'bad-answer' | 'bad-argument' | 'cannot-pay' | 'cannot-reward' | 'circle' | 'condition-failed' | 'dead'}`
  | `core.${'no-character' | 'no-entity' | 'no-player' | 'not-authority' | 'out-of-play' | 'unknown-request'}`
  | `core.${'unknown-type'}`
  | `teams.${'declined' | 'fixed-relation' | 'no-source' | 'wrong-team'}`
  | `combat.${'alive' | 'dead' | 'friendly-fire' | 'invulnerable' | 'no-health' | 'too-weak' | 'vetoed'}`
  | `interaction.${'cancelled' | 'changed' | 'cooling-down' | 'disabled' | 'no-interactable' | 'not-holding'}`
  | `interaction.${'out-of-range' | 'out-of-sight'}`
  | `inventory.${'empty' | 'missing-items' | 'no-access' | 'no-equipment' | 'no-inventory' | 'no-place' | 'no-room'}`
  | `inventory.${'no-slot' | 'no-stack' | 'same-inventory' | 'same-stack' | 'slot-taken' | 'too-heavy'}`
  | `inventory.${'inside-itself' | 'not-empty' | 'too-deep' | 'unknown-item' | 'vetoed' | 'wrong-slot'}`
  | `spawning.${'no-place' | 'no-start'}`
  | `respawn.${'alive' | 'dead' | 'held' | 'no-access' | 'no-bag' | 'no-lives' | 'no-place' | 'no-room' | 'no-state'}`
  | `respawn.${'not-downed' | 'not-selectable' | 'point-disabled' | 'unknown-point' | 'waiting' | 'wrong-team'}`
  | `locks.${'already-closed' | 'already-locked' | 'already-open' | 'locked' | 'no-door' | 'no-lock' | 'not-closed'}`
  | `locks.${'not-locked' | 'picked'}`
  | `locks.${'needs-code' | 'no-code' | 'too-many-guesses' | 'wrong-code'}`
  | `economy.${'busy' | 'no-craft' | 'no-station' | 'no-trade' | 'offer-changed' | 'offer-full' | 'partner-full'}`
  | `economy.${'queue-full' | 'same-player' | 'too-far' | 'unknown-loot' | 'unknown-recipe'}`
  | `weapons.${'empty' | 'full' | 'no-ammo' | 'no-place' | 'no-weapon' | 'not-reloading' | 'reloading' | 'too-soon'}`
  | `match.${'at-home' | 'no-flag' | 'no-side' | 'not-playing' | 'under-way'}`
  | `cheats.${'no-access' | 'nothing-near' | 'off' | 'unknown' | 'usage'}`
  | `replay.${'cut-off' | 'damaged' | 'diverged' | 'empty' | 'foreign' | 'incomplete' | 'mismatch' | 'newer'}`
  | `save.${'busy' | 'cut-off' | 'damaged' | 'empty' | 'foreign' | 'impossible' | 'migration' | 'newer' | 'too-large'}`
  | `save.${'present' | 'stale'}`
  | `net.${'closed' | 'disconnected' | 'failed' | 'malformed' | 'mismatch' | 'not-local-player' | 'player-removed'}`
  | `net.${'replaced' | 'send-failed' | 'timeout' | 'too-frequent' | 'too-large' | 'too-slow'}`
  | `net.${'busy' | 'reset'}`
  | `levels.${'bad-property' | 'malformed' | 'missing' | 'not-a-map' | 'too-large' | 'unsupported'}`
