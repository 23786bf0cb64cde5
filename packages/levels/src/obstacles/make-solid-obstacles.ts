import { checkOptions, checkValue, is, Stance, type Check } from '@bitplay/core/plugin'
import type { Level } from '../level.ts'
import { SolidObstacles, type SolidOptions } from './solid-obstacles.ts'

export const SOLIDS_OPTION: Check = {
  expected: 'true, false or an object',
  test: (value) => is.boolean.test(value) || is.object.test(value),
}

const VERTICES: Check = {
  expected: 'a Float32Array with three finite numbers for each vertex',
  test: (value) => value instanceof Float32Array && value.length % 3 === 0 && value.every(Number.isFinite),
}

/** Checks `addLevel`'s option and the solids. A level without a triangle gets no source, or it would have no ground. */
export function makeSolidObstacles(level: Level, option: boolean | SolidOptions = false): SolidObstacles | undefined {
  if (option === false) return undefined
  const options = option === true ? {} : option
  checkOptions('addLevel: solids', options, Stance.checks)
  const { solids = [] } = level as Partial<Level>
  solids.forEach(({ vertices, indices }, i) => {
    checkValue('addLevel', `solids[${i}].vertices`, vertices, VERTICES)
    checkValue('addLevel', `solids[${i}].indices`, indices, {
      expected: 'a Uint32Array with three of its vertices for each triangle',
      test: (value) =>
        value instanceof Uint32Array && value.length % 3 === 0 && value.every((n) => n * 3 < vertices.length),
    })
  })
  return solids.some(({ indices }) => indices.length > 0) ? new SolidObstacles(level, options) : undefined
}
