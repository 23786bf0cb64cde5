import { findPlayer, getTeam } from '@bitplay/gameplay'
import type { World } from 'bitecs'
import { make, setParts } from '../dom.ts'
import { WorldElement } from '../element.ts'
import type { ShownEntity } from '../names.ts'
import type { Texts } from '../texts.ts'
import { watchKillFeed, type KillFeedEntry, type KillFeedOptions } from './kill-feed-data.ts'
import { KILL_FEED_STYLE } from './styles.ts'

/**
 * `<bitplay-kill-feed>`: the latest deaths and downs. Its parts are `feed`, `attacker`, `verb`, `victim` and `entry`,
 * which may also be `downed`, and `won` or `lost` for the local player. A name is also its team's part.
 */
export class KillFeedElement extends WorldElement {
  readonly #feed = make('div', { part: 'feed', role: 'log' })
  #options: KillFeedOptions = {}

  constructor() {
    super(KILL_FEED_STYLE)
    this.root.append(this.#feed)
  }

  /** How many lines it shows, and for how long. Setting it empties the feed. */
  get options(): KillFeedOptions {
    return this.#options
  }

  set options(options: KillFeedOptions) {
    this.#options = options
    this.restart()
  }

  /** Adds and removes lines, until the function returned is called. */
  protected follow(world: World): () => void {
    this.hidden = false
    this.#feed.ariaLabel = this.texts.killFeed
    this.#feed.replaceChildren()
    // Lines that stay are left alone, so that a screen reader tells each once.
    const lines = new Map<KillFeedEntry, HTMLElement>()
    const draw = (entries: readonly KillFeedEntry[]): void => {
      for (const [entry, line] of lines) if (!entries.includes(entry) && lines.delete(entry)) line.remove()
      for (const entry of entries)
        if (!lines.has(entry)) lines.set(entry, this.#feed.appendChild(makeLine(world, entry, this.texts)))
    }
    return watchKillFeed(world, draw, this.#options)
  }
}

function makeLine(world: World, entry: KillFeedEntry, texts: Texts): HTMLElement {
  const { attacker, downed, local } = entry
  const verb = make('span', { part: 'verb' }, texts.feedVerb(entry))
  const name = (role: string, who: ShownEntity): HTMLElement => {
    const team = getTeam(world, who.entity || findPlayer(world, who.playerId))
    return make('b', { part: `${role} ${team}`.trim() }, texts.name(who))
  }
  const victim = name('victim', entry.victim)
  const words = attacker ? [name('attacker', attacker), ' ', verb, ' ', victim] : [victim, ' ', verb]
  const line = make('p', {}, ...words)
  setParts(line, 'entry', { downed, won: local === 'attacker', lost: local === 'victim' })
  return line
}
