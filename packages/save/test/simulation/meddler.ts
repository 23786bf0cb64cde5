import * as kit from '@bitplay/core/plugin'
import * as play from '@bitplay/gameplay'
import type { Game } from './game.ts'
import { Move } from './move.ts'
import { QUESTIONS } from './questions.ts'

/** Questions run callbacks too, which ask further ones. */
const MOST_DEPTH = 2

/** Callbacks whose answers change nothing. Each seed has some, so that the paths for games without them are played too. */
const IDLE_HOOKS: ((game: Game) => unknown)[] = [
  ({ world, parts: { teams }, meddle }) =>
    play.addTeamHook(world, teams.Team, {
      get: (eid) => meddle('team hook', play.tagName(world, teams.Team.team[eid])),
      canSet: () => meddle('team hook', true),
      set: (eid, team) => play.write(world, eid, teams.Team, { team: meddle('team hook', team) }),
    }),
  ({ world, meddle }) => play.addDamageRule(world, (hit) => meddle('damage rule', hit).amount),
  ({ world, meddle }) => play.addLethalHook(world, () => meddle('lethal hook', 0)),
  ({ world, meddle }) => play.addActionVeto(world, () => meddle('action veto', undefined)),
  ({ world, meddle }) => play.addStatSource(world, () => meddle('stat source', 0)),
  ({ world, meddle }) =>
    play.addObstacles(world, {
      isVisible: () => meddle('obstacle', true),
      isFree: () => meddle('obstacle', true),
      findGround: (position) => meddle('obstacle', position),
    }),
  ({ world, meddle }) => play.addSpawnTerm(world, () => meddle('spawn term', 0)),
  ({ world, meddle }) => play.addSpawnVeto(world, () => meddle('spawn veto', false)),
  ({ world, meddle }) => play.addSpawnDanger(world, () => meddle('spawn danger', false)),
  ({ world, meddle }) => play.addDoorBlocker(world, () => meddle('door blocker', false)),
  ({ world, meddle }) => {
    const abstain = () => meddle('inventory access', undefined)
    play.addInventoryAccess(world, { maySee: abstain, mayChange: abstain })
  },
  ({ world, parts, meddle }) =>
    play.addInteractionEffect(world, parts.interaction.Interactable, {
      action: 'never',
      applies: () => meddle('interaction effect', false),
      perform: () => play.OK,
    }),
  ({ world, parts, meddle }) =>
    play.watch(world, parts.core.Transform, { enter: () => meddle('watch', 0), exit: () => meddle('watch', 0) }),
  ({ world, meddle }) => {
    const reactions = [play.onDeath, play.onRevival, play.onAttack, play.onInventoryChanged, play.onSpawn]
    for (const react of [...reactions, kit.onPlayChanged, kit.onCharacterChanged])
      react(world, () => meddle('reaction', 0))
  },
  ({ world, meddle }) => ['combat', 'respawn'].map((family) => play.on(world, family, () => meddle('listener', 0))),
]

/**
 * Makes the callbacks of a game ask random questions, each kind about `share` times a step. No outcome may change.
 * Returns how many each kind has asked.
 */
export function startMeddling(game: Game, seed: number, share: number): Record<string, number> {
  const move = new Move(game, `meddler ${seed}`)
  const asked: Record<string, number> = {}
  const calls: Record<string, number> = {}
  let [depth, steps] = [0, 1]
  for (const add of IDLE_HOOKS) if (move.chance(0.6)) add(game)
  play.addSystem(game.world, () => steps++)
  game.onCallback = (kind) => {
    // The host's positions are read a thousand times as often as a bag is made.
    const callsPerStep = (calls[kind] = (calls[kind] ?? 0) + 1) / steps
    if (depth === MOST_DEPTH || !move.chance(Math.min(0.5, share / callsPerStep))) return
    asked[kind] = (asked[kind] ?? 0) + 1
    depth++
    try {
      move.pick(QUESTIONS)(move)
    } catch (error) {
      game.books.faults.push(`a question inside a ${kind} threw ${(error as Error).stack}`)
    }
    depth--
  }
  return asked
}
