import { defineEvent, entity, f64, text, u32 } from '@bitplay/core'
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

const CROSSING = {
  /** The zone, or 0 if it has been removed. */
  zone: entity(),
  /** The entity that has had `addTrigger`, or 0 if it has been removed. */
  who: entity(),
  /** The player behind `who`, or 0. */
  player: entity(),
  /** `zone` as a plain number, which outlasts a removal: a key for a map of your own. */
  zoneId: u32(),
  /** Likewise for `who`. */
  whoId: u32(),
}

/** A trigger has come into a zone. Raised on the authority. */
export const ZoneEntered = defineEvent('interaction.zone-entered', CROSSING)

/** A trigger is in a zone no more: either has moved or gone, or it has left play. Raised on the authority. */
export const ZoneLeft = defineEvent('interaction.zone-left', CROSSING)
