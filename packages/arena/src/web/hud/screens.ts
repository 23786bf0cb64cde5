import { mountInspector, mountUi, type Ui, type UiTexts } from '@bitplay/ui'
import type { World } from 'bitecs'
import { verbOf } from '../../game/kill-feed.ts'
import { shortName } from '../dom.ts'

const TEXTS: Partial<UiTexts> = {
  name: ({ playerId }) => shortName(playerId) || 'Someone',
  winner: (name) => `${name} wins. A rematch follows.`,
  draw: 'Draw. A rematch follows.',
  container: () => 'Bag',
  feedVerb({ downed, attacker, type = '' }) {
    if (downed) return attacker ? 'downed' : 'is down'
    return attacker ? verbOf(type) : 'died'
  },
}

/** Lays bitplay's own screens over the page. */
export function mountScreens(world: World): Ui {
  let inspector: HTMLElement | undefined
  // The inspector records for as long as it is mounted, so it is there only while it is wanted.
  const toggleInspector = (event: KeyboardEvent): void => {
    if (event.code !== 'F2' || event.repeat) return
    inspector?.remove()
    inspector = inspector ? undefined : mountInspector(world, { open: true })
  }
  addEventListener('keydown', toggleInspector, { capture: true })
  return mountUi(world, {
    inventory: true,
    statusBar: true,
    killFeed: true,
    scoreboard: true,
    preferAvailable: true,
    promptClickThrough: true,
    texts: TEXTS,
  })
}
