import type { Values, Vec3 } from '@bitplay/core'
import { is, mustBe, refuseOptions, type Check, type Checks } from '@bitplay/core/plugin'
import { vec3 } from 'gl-matrix'
import type { DoorFields, DoorShape, LOCK } from './components.ts'
import { MOTION_CHECKS, OFFSET, SIZE_CHECKS, TEXT_CHECKS } from './options.ts'

const VECTOR: Check = {
  expected: '[x, y, z] of a finite length',
  test: (value) => Array.isArray(value) && value.length === 3 && OFFSET.test(value),
}

const DIRECTION: Check = {
  expected: '[x, y, z] of length 1',
  test: (value) => VECTOR.test(value) && Math.abs(vec3.squaredLength(value as Vec3) - 1) < 1e-6,
}

const SHAPE_CHECKS: Checks<DoorShape> = {
  kind: MOTION_CHECKS.kind,
  facing: is.required(DIRECTION),
  up: is.required(DIRECTION),
  width: is.required(SIZE_CHECKS.width),
  height: is.required(SIZE_CHECKS.height),
  thickness: is.required(SIZE_CHECKS.thickness),
  angle: is.required(MOTION_CHECKS.angle),
  axis: is.required(DIRECTION),
  offset: is.required(VECTOR),
}

const KEY_CHECKS = { keyConditions: is.parts, keyCosts: is.parts }

export function validateDoor({ open, held, shape }: Values<DoorFields>): string | undefined {
  return open && held ? 'only a closing door can be held' : findRecordFault('shape', shape, SHAPE_CHECKS)
}

export function validateLock({ keyConditions, keyCosts, texts }: Values<typeof LOCK>): string | undefined {
  return (
    refuseOptions({ keyConditions, keyCosts }, KEY_CHECKS)?.message ??
    findRecordFault('texts', texts ?? {}, TEXT_CHECKS)
  )
}

function findRecordFault(name: string, value: unknown, checks: Readonly<Record<string, Check>>): string | undefined {
  if (!is.object.test(value)) return mustBe(name, is.object.expected, value)
  const refusal = refuseOptions(value, checks)
  return refusal && `${name}: ${refusal.message}`
}
