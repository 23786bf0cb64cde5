import * as play from '@bitplay/gameplay'
import { addEntity, type World } from 'bitecs'
import type { Meddle } from '../../../save/test/simulation/game.ts'
import type { Move } from '../../../save/test/simulation/move.ts'

/** Changes a second that a client is sent of one `Pulse`. */
const PULSE_RATE = 4

/** A request whose answer says which one it was, and who the server took the sender for. */
export const Ping = play.defineRequest(
  'game.ping',
  { ticket: play.u32() },
  { answer: { ticket: play.u32(), from: play.text() } },
)

export type Secrets = ReturnType<typeof declareSecrets>

/** A user's replicated state, with every kind of audience. */
export function declareSecrets(world: World, meddle: Meddle) {
  const Diary = play.createComponent(
    world,
    'game.diary',
    { page: play.i16(), about: play.entity(), mood: play.oneOf(['calm', 'cross']) },
    { replicate: 'owner' },
  )
  const Entry = play.createPool(
    world,
    'game.entry',
    { about: play.entity(), notes: play.data() },
    { replicate: 'all', partOf: Diary },
  )
  const Whisper: play.Component<typeof WHISPER> = play.createComponent(world, 'game.whisper', WHISPER, {
    replicate: (_, eid, viewer) => meddle('audience', Whisper.to[eid] === viewer),
  })
  const Pulse = play.createComponent(
    world,
    'game.pulse',
    { beat: play.f32(), after: play.entity() },
    { replicate: 'all', maxRate: PULSE_RATE },
  )
  const Plan = play.createComponent(world, 'game.plan', { target: play.entity() }, { replicate: play.teamAudience })
  const Insider = play.createResource(world, 'game.insider', { id: play.text() })
  const Tip = play.createResource(
    world,
    'game.tip',
    { worth: play.f64(1), about: play.entity() },
    { replicate: (_, __, viewer) => play.getPlayerId(world, viewer) === play.readResource(world, Insider).id },
  )
  return { Diary, Entry, Whisper, Pulse, Plan, Insider, Tip }
}

const WHISPER = { to: play.entity(), about: play.entity(), words: play.text() }

/** Attaches or writes, and now and then detaches. */
function put<F extends play.Fields>(
  m: Move,
  eid: number,
  to: play.Component<F>,
  values: Partial<play.Values<F>>,
): void {
  if (!play.has(m.world, eid, to)) play.attach(m.world, eid, to, values)
  else if (m.chance(0.2)) play.detach(m.world, eid, to)
  else play.write(m.world, eid, to, values)
}

/** Makes one change to that state, or to who may see it. */
export function changeSecrets(m: Move, { Diary, Entry, Whisper, Pulse, Plan, Insider, Tip }: Secrets): void {
  const { world } = m
  const all = m.all()
  const players = play.getPlayers(world)
  if (players.length === 0) return
  const [about, player] = [m.pick(all), m.pick(players)]
  const holderOf = (component: Parameters<Move['all']>[0]) => (m.chance(0.7) && m.pick(m.all(component))) || m.pick(all)
  m.pick<() => unknown>([
    () => put(m, holderOf(Diary), Diary, { page: m.int(-300, 300), about, mood: m.pick(['calm', 'cross']) }),
    () => put(m, play.getCharacter(world, player) || player, Diary, { about }),
    () => {
      const eid = holderOf(Diary)
      const rows = play.getRows(world, eid, Entry)
      if (rows.length > 1) play.removeRow(world, m.pick(rows), Entry)
      else if (play.has(world, eid, Diary)) play.addRow(world, eid, Entry, { about, notes: [m.int(0, 9)] })
    },
    // An entity with nothing else comes into sight and leaves it as a whole.
    () => put(m, m.chance(0.2) ? addEntity(world) : holderOf(Whisper), Whisper, { to: player, about, words: m.team() }),
    () => put(m, holderOf(Pulse), Pulse, { beat: m.real(0, 1), after: holderOf(Whisper) }),
    () => put(m, m.pick([player, play.getCharacter(world, player) || player, m.pick(all)]), Plan, { target: about }),
    () => play.writeResource(world, Tip, { worth: m.real(0, 9), about }),
    () => {
      play.writeResource(world, Insider, { id: play.getPlayerId(world, player) })
      play.refreshAudiences(world)
    },
    () => play.setOwner(world, m.pick([holderOf(Whisper), m.having(m.game.parts.core.Owned)]), player),
  ])()
}
