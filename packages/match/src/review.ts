import { Died } from '@bitplay/combat'
import { batch, emit, getPlayer, getTime, on, writeResource } from '@bitplay/core'
import { isAuthority, onDeadlinesRun, onPlayChanged } from '@bitplay/core/plugin'
import { Downed } from '@bitplay/respawn'
import type { World } from 'bitecs'
import { askForReview, ReviewDue } from './events.ts'
import { reviewPoints } from './objectives/capture-points.ts'
import { flagCarriedBy, followCarriers, putDown, reviewFlags } from './objectives/flags.ts'
import { reviewPhase } from './rounds/phases.ts'
import { countDeath } from './scores/scores.ts'
import { isLive, matchState, type MatchWorld } from './state.ts'

/**
 * Moves carried flags along, and has the match reviewed as the next step begins. What the host does until then thus
 * counts from the time at which it happened, however long that step is.
 */
export function matchSystem(world: World): void {
  const match = matchState(world)
  if (!isAuthority(world)) return
  batch(world, () => followCarriers(match))
  writeResource(world, match.Referee, { lookAt: getTime(world) })
}

/** On the authority: reviews the match whenever the clock stops, a score changes, or someone leaves or enters play. */
export function startReviewing(match: MatchWorld): void {
  const { world } = match
  onDeadlinesRun(world, () => askForReview(world))
  onPlayChanged(world, (character, inPlay) => {
    // Inside the action, since a listener may respawn the carrier elsewhere.
    const flag = inPlay ? 0 : flagCarriedBy(match, character)
    if (flag !== 0) putDown(match, flag)
    if (getPlayer(world, character) !== 0 || match.points.size + match.flags.size > 0) askForReview(world)
  })
  on(world, Downed, () => askForReview(world))
  on(world, Died, (death) => countDeath(match, death))
  // A review goes to the back of the queue, so that all deaths of one blast have been counted. Many make one.
  let waiting = 0
  on(world, ReviewDue, ({ requeued }) => {
    waiting += requeued ? -1 : 1
    if (!requeued) emit(world, ReviewDue, { requeued: true })
    else if (waiting === 0) review(match)
  })
}

function review(match: MatchWorld): void {
  followCarriers(match)
  if (isLive(match)) {
    reviewFlags(match)
    reviewPoints(match)
  }
  reviewPhase(match)
}
