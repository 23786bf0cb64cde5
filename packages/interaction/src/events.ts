import { defineEvent, entity, f64, text } from '@bitplay/core'
import { reason } from '@bitplay/core/plugin'

const USE = {
  /** The character that acted, or the entity itself if it has none. */
  who: entity(),
  /** The player behind `who`, or 0. */
  player: entity(),
  /** The interactable. */
  target: entity(),
  /** The prompt's action, such as `use` or `open`. */
  action: text(),
}

/** An interaction went through, at once or at the end of its hold. Raised on the authority. */
export const Interacted = defineEvent('interaction.interacted', USE)

/** A held interaction began; `endsAt` is on the world's clock. Raised on the authority. */
export const HoldStarted = defineEvent('interaction.hold-started', { ...USE, endsAt: f64() })

/** A held interaction ended without going through; `reason` is a refusal's. Raised on the authority. */
export const HoldCancelled = defineEvent('interaction.hold-cancelled', { ...USE, reason: reason() })
