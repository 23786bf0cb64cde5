import { coreOf } from '@bitplay/core'
import { handleOf } from '@bitplay/core/plugin'
import type { World } from 'bitecs'

/**
 * Gives the test of whether the host keeps an entity's position: it has no `Transform`, and is a character. A host with
 * `unset` is asked about other entities too, since only such a host is sure to know of entities without a position.
 */
export function hostPlacedTest(world: World): (eid: number) => boolean {
  const { settings, Transform, Character } = coreOf(world)
  const host = settings.positions
  const [transforms, characters] = [handleOf(world, Transform), handleOf(world, Character)]
  return (eid) => host !== undefined && !transforms.has(eid) && (characters.has(eid) || host.unset !== undefined)
}
