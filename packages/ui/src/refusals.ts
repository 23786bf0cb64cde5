import type { Refusal } from '@bitplay/core'

/** Why something was refused, in words for a player. */
export type ShownRefusal = Pick<Refusal, 'reason' | 'message'>

const CANNOT = 'That cannot be done now.'
const GONE = 'It is not there any more.'
const NO_PLACE = 'There is no place to come back at.'

/** The reasons whose messages are always written for the game's programmer. */
const ALWAYS = new Map([
  ['core.bad-answer', CANNOT],
  ['core.bad-argument', CANNOT],
  ['core.not-authority', CANNOT],
  ['core.unknown-request', CANNOT],
  ['core.unknown-type', CANNOT],
  ['core.dead', CANNOT],
  ['core.no-entity', GONE],
  ['inventory.no-stack', GONE],
  ['inventory.no-slot', 'That does not go there.'],
  ['inventory.unknown-item', CANNOT],
  ['economy.unknown-recipe', 'There is no such recipe.'],
  ['combat.friendly-fire', 'You are on the same side.'],
  ['teams.fixed-relation', CANNOT],
  ['match.no-side', 'You play for no side.'],
  ['respawn.unknown-point', 'There is no such point.'],
  ['spawning.no-place', NO_PLACE],
  ['net.disconnected', 'There is no connection to the server.'],
  ['net.not-local-player', CANNOT],
  ['net.too-large', CANNOT],
])

/** How all other messages for programmers go: they begin with an entity's id, or end with the call that is missing. */
const FOR_PROGRAMMERS = /^(Entity|Character) \S*\d|: call \w+ first\.$/
const INSTEAD = new Map([
  ['inventory.missing-items', 'You lack what it needs.'],
  ['interaction.out-of-range', 'It is too far away.'],
  ['core.out-of-play', 'You are not in play.'],
])

/**
 * A refusal's message as a player should read it: without ids, and without advice for programmers. Your own messages,
 * and those that are fit for players, come back as they are.
 */
export function getPlayerMessage({ reason, message }: Pick<Refusal, 'reason' | 'message'>): string {
  if (reason.startsWith('game.')) return message
  // A kind of station is a tag, whose last part names it.
  if (reason.endsWith('.no-station')) return message.replaceAll(/[\w-]+\.(?=\w)/g, '')
  return ALWAYS.get(reason) ?? (FOR_PROGRAMMERS.test(message) ? (INSTEAD.get(reason) ?? CANNOT) : message)
}

export function toShown(refusal: ShownRefusal): ShownRefusal {
  return { reason: refusal.reason, message: getPlayerMessage(refusal) }
}
