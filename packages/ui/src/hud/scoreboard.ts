import type { PlayerStanding, SideStanding } from '@bitplay/match'
import type { World } from 'bitecs'
import { isolate, PRESS_EVENTS } from '../capture.ts'
import { isKeyOf, make, setText } from '../dom.ts'
import { WorldElement } from '../element.ts'
import type { Texts } from '../texts.ts'
import { watchScoreboardScreen, type ScoreboardScreenData } from './scoreboard-data.ts'
import { SCOREBOARD_STYLE } from './styles.ts'

/**
 * `<bitplay-scoreboard>`: a strip with the clock and the leading scores, and the table of all players. The table shows
 * while the key that the `key` attribute names is held, by default `Tab`; after a tap on the strip; and when a round
 * has ended. The game keeps its input meanwhile. Its parts are `toggle`, `clock`, `tally`, `panel`, `title`, `tables`,
 * `table`, `side` and `row`, which is also `local` for the local player. A team's `tally` and `side` are also its part.
 */
export class ScoreboardElement extends WorldElement {
  readonly #toggle = make('button', { part: 'toggle', 'aria-expanded': 'false' })
  readonly #title = make('h2', { part: 'title' })
  readonly #tables = make('div', { part: 'tables' })
  readonly #panel = make('section', { part: 'panel', hidden: '' }, this.#title, this.#tables)
  #data: ScoreboardScreenData | undefined

  constructor() {
    super(SCOREBOARD_STYLE)
    this.root.append(this.#toggle, this.#panel)
    isolate(this, [...PRESS_EVENTS, 'wheel'])
    this.addEventListener('mousedown', (event) => event.preventDefault())
    this.#toggle.addEventListener('click', () => (this.open = !this.open))
  }

  /** Whether the table shows. */
  get open(): boolean {
    return !this.#panel.hidden
  }

  set open(open: boolean) {
    this.#panel.hidden = !open
    this.#toggle.ariaExpanded = `${open}`
    this.#drawTables()
  }

  /** Draws and listens for its key, until the function returned is called. */
  protected follow(world: World): () => void {
    const ending = new AbortController()
    this.hidden = false
    this.#toggle.title = this.#panel.ariaLabel = this.texts.scoreboard
    this.#listen(ending.signal)
    const stop = watchScoreboardScreen(world, (data) => {
      const hasTurned = hasEnded(data) !== hasEnded(this.#data)
      this.#data = data
      this.#toggle.replaceChildren(...makeStrip(data, this.texts))
      this.open = hasTurned ? hasEnded(data) : this.open
    })
    return () => {
      ending.abort()
      stop()
      this.#data = undefined
      this.open = false
    }
  }

  #listen(signal: AbortSignal): void {
    let held = ''
    const press = (event: KeyboardEvent): void => {
      if (!isKeyOf(this, event, 'Tab') || event.shiftKey) return
      event.preventDefault()
      held = event.code
      this.open = true
    }
    const release = (): void => {
      if (held) this.open = hasEnded(this.#data)
      held = ''
    }
    // An open screen keeps the press for itself, but must not swallow the release.
    addEventListener('keydown', press, { signal })
    addEventListener('keyup', ({ code }) => code === held && release(), { signal, capture: true })
    addEventListener('blur', release, { signal })
  }

  #drawTables(): void {
    const data = this.#data
    if (!data || !this.open) return
    const { texts } = this
    const outcome = data.winner ? texts.winner(nameSide(data, data.winner, texts)) : texts.draw
    setText(this.#title, hasEnded(data) ? `${texts.phase(data)}: ${outcome}` : texts.phase(data))
    this.#tables.replaceChildren(
      ...(data.hasTeams ? data.sides : [undefined]).map((side) => makeTable(data, side, texts)),
    )
  }
}

function hasEnded(data: ScoreboardScreenData | undefined): boolean {
  return data?.phase === 'roundOver' || data?.phase === 'over'
}

function nameSide({ hasTeams, players }: ScoreboardScreenData, side: string, texts: Texts): string {
  if (hasTeams) return texts.label(side)
  return texts.name({ entity: players.find(({ playerId }) => playerId === side)?.player ?? 0, playerId: side })
}

/** The two best sides, in an order that does not change with the lead, around the clock. */
function makeStrip(data: ScoreboardScreenData, texts: Texts): HTMLElement[] {
  const { secondsLeft, phase } = data
  const tallies = data.sides
    .slice(0, 2)
    .sort((a, b) => (a.side < b.side ? -1 : 1))
    .map(({ side, score }) =>
      make(
        'span',
        { part: data.hasTeams ? `tally ${side}` : 'tally' },
        make('span', {}, nameSide(data, side, texts)),
        ' ',
        make('b', {}, `${score}`),
      ),
    )
  const time = secondsLeft < Infinity ? `${Math.floor(secondsLeft / 60)}:${`${secondsLeft % 60}`.padStart(2, '0')}` : ''
  const clock = phase === 'playing' && time ? time : `${texts.phase(data)} ${time}`.trim()
  return tallies.toSpliced(1, 0, make('span', { part: 'clock' }, clock))
}

/** The table of one team, or without teams of all. */
function makeTable(data: ScoreboardScreenData, team: SideStanding | undefined, texts: Texts): HTMLElement {
  const heads = [texts.player, texts.score, texts.kills, texts.deaths, texts.assists]
  const rows = data.players
    .filter(({ side }) => !team || side === team.side)
    .map((standing) => makeRow(standing, standing.player === data.localPlayer, texts))
  const head = make('thead', {}, make('tr', {}, ...heads.map((text) => make('th', { scope: 'col' }, text))))
  const table = make('table', { part: 'table' }, head, make('tbody', {}, ...rows))
  if (!team) return table
  const wins = make('small', {}, team.wins > 0 ? texts.roundsWon(team.wins) : '')
  const line = make(
    'div',
    { part: `side ${team.side}` },
    texts.label(team.side),
    ' ',
    wins,
    ' ',
    make('b', {}, `${team.score}`),
  )
  table.prepend(make('caption', {}, line))
  return table
}

function makeRow(standing: PlayerStanding, isLocal: boolean, texts: Texts): HTMLElement {
  const { player, playerId, total, kills, deaths, assists } = standing
  const name = make('th', { scope: 'row' }, texts.name({ entity: player, playerId }))
  const figures = [total, kills, deaths, assists].map((figure) => make('td', {}, `${Number(figure.toFixed(1))}`))
  return make('tr', { part: isLocal ? 'row local' : 'row' }, name, ...figures)
}
