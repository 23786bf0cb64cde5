import { OK, refuse, type Result } from '@bitplay/rules'
import type { World } from 'bitecs'
import { checkValue, is } from '../checks/checks.ts'
import { coreState } from '../world.ts'
import { characterOf, isOutOfPlay } from './lookups.ts'

const OUT_OF_PLAY = Object.freeze(refuse('core.out-of-play', 'You are not in play.'))

/**
 * Whether `who` may use things, move items or fire now: not while its character is out of play, downed, or held by a
 * veto of yours. Something without a character always may.
 */
export function checkCanAct(world: World, who: number): Result<object, 'core.out-of-play'> {
  const core = coreState(world)
  if (isOutOfPlay(core, who)) return OUT_OF_PLAY
  const { list } = core.players.actionVetoes
  const character = list.length === 0 ? 0 : characterOf(core, who)
  for (let i = 0; character !== 0 && i < list.length; i++) {
    const message = list[i](character)
    if (message) return refuse('core.out-of-play', message)
  }
  return OK
}

/**
 * For a stun or the like: a character for which `veto` answers a message cannot act, though it stays in play and can be
 * hurt. Checks ask it too, so it must change nothing. Returns the function that removes it.
 */
export function addActionVeto(world: World, veto: (character: number) => string | false | undefined): () => void {
  checkValue('addActionVeto', 'the veto', veto, is.function)
  return coreState(world).players.actionVetoes.add(veto)
}
