import { onAnyEvent } from '@bitplay/core/plugin'
import * as economy from '@bitplay/economy'
import * as play from '@bitplay/gameplay'
import * as arms from '@bitplay/weapons'
import * as match from '@bitplay/match'
import { checkState } from '@bitplay/testing/engine'
import { expect, test } from 'vitest'
import { ACTIONS } from './simulation/actions/index.ts'
import { checkGame } from './simulation/checks.ts'
import { createGame, type Game } from './simulation/game.ts'
import { ALLOWED_GROWTH, growthOf } from './simulation/memory.ts'
import { Move } from './simulation/move.ts'
import { listPoisonable, Poison, POISONS, togglePoison } from './simulation/poison.ts'
import { Simulation } from './simulation/simulation.ts'
import { playFreely } from './simulation/turn.ts'

const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0)

test('random play breaks no rule, mostly succeeds, and goes the same way in reloaded worlds', async () => {
  const heard = new Set()
  const events = [play.Died, play.Respawned, play.BagDropped, play.BagExpired, play.OutOfLives, play.PickupTaken]
  events.push(play.HoldCancelled, play.DoorClosed, play.LockChanged, play.EffectEnded, play.TeamRelationChanged)
  events.push(economy.LootRolled, economy.CraftFinished, economy.CraftHeld, economy.TradeCompleted)
  events.push(arms.Fired, arms.Reloaded, arms.ProjectileEnded, play.Downed, play.HelpedUp)
  events.push(match.RoundStarted, match.MatchEnded, match.PointCaptured, match.FlagTaken, match.FlagReturned)
  const setUp = ({ world }: Game) => events.forEach((event) => play.on(world, event, () => heard.add(event)))
  const runs: Simulation[] = []
  for (let seed = 1; seed <= 4; seed++) runs.push(await new Simulation(seed, { setUp }).run(200))

  const answers = runs.flatMap((run) => Object.values(run.answers))
  const made = sum(answers.flatMap((counts) => Object.values(counts)))
  expect(sum(answers.map(({ ok = 0 }) => ok)) / made).toBeGreaterThan(0.6)
  expect(sum(answers.map((counts) => counts['core.bad-argument'] ?? 0))).toBeGreaterThan(10)
  expect(Object.keys(ACTIONS).filter((action) => !runs.some((run) => run.answers[action]?.ok))).toEqual([])
  expect(events.filter((event) => !heard.has(event))).toEqual([])
  for (const { loads } of runs) expect(Math.min(loads.fresh, loads.running)).toBeGreaterThan(0)
  expect(sum(runs.map(({ poisonings }) => poisonings))).toBeGreaterThan(10)
  expect(new Set(runs.flatMap(({ questions }) => Object.keys(questions))).size).toBeGreaterThan(20)
})

test('a quick simulation counts its actions, and seldom saves', async () => {
  const { actions, answers, loads } = await new Simulation(3, { quick: true }).run(100)
  const made = Object.values(answers).map((counts) => sum(Object.values(counts)) - (counts.idle ?? 0))
  expect(actions).toBe(sum(made))
  expect(actions).toBeGreaterThan(1000)
  expect(loads.fresh).toBeLessThan(3)
})

const COLUMNS = listPoisonable(createGame(0)).map(({ path }, index) => ({ path, index }))

test.each(COLUMNS)('play goes on while $path is not finite in any row', async ({ index }) => {
  const { game } = await new Simulation(index, { quick: true }).run(2)
  for (const value of POISONS) {
    game.poison = new Poison().poisonColumn(new Move(game, 'poison'), listPoisonable(game)[index], value, 1)
    for (let i = 0; i < 6; i++) await playFreely(game, `${index} ${value} ${i}`, 15)
    togglePoison(new Move(game, 'mend'))
    expect(checkGame(game) ?? checkState(game.world)).toBeUndefined()
  }
})

test('a world whose hits and spawns are explained plays as its twin does, whose are not', async () => {
  const heard = new Set<string>()
  const setUp = ({ world }: Game, role: string) => {
    if (role === 'uninterrupted') onAnyEvent(world, (_payload, name) => heard.add(name))
  }
  await new Simulation(2, { setUp }).run(120)
  expect([...heard]).toEqual(expect.arrayContaining([play.HitExplained.name, play.SpawnExplained.name]))
})

test('a callback that changes something makes the twins differ', async () => {
  const simulation = new Simulation(1)
  const { game } = simulation
  game.onCallback = (kind) => kind === 'validate' && play.random(game.world)
  await expect(simulation.run(100)).rejects.toThrow(/reloaded world/)
})

const BREAKAGES: [string, (game: Game, body: number) => unknown][] = [
  ['items are not conserved', ({ world }, body) => play.removeItem(world, body, 'gold')],
  ['died twice', ({ world }, victim) => [1, 2].map(() => play.emit(world, play.Died, { victim }))],
  ['revived without a death', ({ world }, target) => play.emit(world, play.Revived, { target })],
  ['not what its events said', ({ world }, victim) => play.emit(world, play.Died, { victim })],
  ['game.hunger.rival dangles', ({ own }, body) => (own.Hunger.rival[body] = 999)],
  ['game.hunger.food is NaN', ({ own }, body) => (own.Hunger.food[body] = NaN)],
]

test.each(BREAKAGES)('the checks notice: %s', (fault, breakIt) => {
  const { game } = new Simulation(1)
  expect(checkGame(game)).toBeUndefined()
  breakIt(game, play.getCharacter(game.world, play.findPlayer(game.world, 'a')))
  expect(checkGame(game)).toContain(fault)
})

test('a reloaded world that goes its own way is reported with the field, the seed and how to replay it', async () => {
  const setUp = ({ world, own }: Game, role: string) => {
    if (role === 'reloaded') play.addSystem(world, () => play.writeResource(world, own.Weather, { wind: 2 }))
  }
  await expect(new Simulation(7, { setUp }).run(1)).rejects.toThrow(
    /^Seed 7, step 1, .*game\.weather\.wind.*\nReplay it with: npm run soak -- --seed 7$/,
  )
})

test('one seed plays one match, and a hook sees each step of it', async () => {
  const times: number[][] = [[], []]
  const runs: Simulation[] = []
  for (const seen of times) {
    const afterStep = ({ game }: Simulation) => void seen.push(play.getTime(game.world))
    runs.push(await new Simulation(2, { afterStep }).run(20))
  }
  expect(times[0]).toHaveLength(20)
  expect(times[0]).toEqual(times[1])
  expect(runs[0].answers).toEqual(runs[1].answers)
})

test('memory that keeps rising is not flat, though warm-up and a spike are', () => {
  const inMegabytes = (samples: number[]) => growthOf(samples.map((sample) => sample * 2 ** 20))
  expect(inMegabytes([10, 11, 12, 13, 14, 15, 16, 17])).toBeGreaterThan(ALLOWED_GROWTH)
  expect(inMegabytes([5, 9, 12, 12, 12, 12, 12, 30])).toBe(0)
})
