import { describe, expect, it } from 'vitest'
import { compare } from '../src/compare.ts'
import { formatGrowth, formatResult } from '../src/report.ts'
import { runsOnBuild } from '../src/scenario.ts'

const race = (theirChecksum: string) =>
  new Map([
    ['ours', { samples: [30, 1000, 10, 20, 40], checksum: 'aa' }],
    ['theirs', { samples: [90, 30, 50, 70], checksum: theirChecksum }],
  ])

describe('comparing contenders', () => {
  it('gives medians, quartiles and ratios to the first, unmoved by one slow round', () => {
    expect(compare(1000, race('aa')).standings).toEqual([
      { contender: 'ours', median: 30, quartiles: [20, 40], ratio: 1 },
      { contender: 'theirs', median: 60, quartiles: [45, 75], ratio: 2 },
    ])
  })

  it('compares an earlier build with its partner round by round, so that a slow spell cancels out', () => {
    const measurements = new Map([
      ['first', { samples: [5, 5, 5], checksum: 'aa' }],
      ['today', { samples: [10, 10, 30], checksum: 'aa' }],
      ['earlier', { samples: [20, 60, 60], checksum: 'aa', pairedWith: 'today' }],
    ])
    expect(compare(1000, measurements).standings.map(({ ratio }) => ratio)).toEqual([1, 2, 4])
  })

  it('runs only our contenders on an earlier build, and only those whose calls it has', () => {
    const scenario = { needs: { bitplay: 'findNear', 'bitplay, stepping': 'step' } }
    const contenders = ['bitplay', 'bitplay, stepping', 'bitplay, by calls', 'plain objects']
    expect(contenders.filter((name) => runsOnBuild(scenario, name, ['step']))).toEqual(contenders.slice(1, 3))
  })

  it('refuses contenders that reached different states', () => {
    expect(() => compare(1000, race('bb'))).toThrow('The checksums differ at 1000 entities: ours aa, theirs bb')
  })

  it('shows what a scenario counts beside the times', () => {
    const comparisons = [compare(64, new Map([['ours', { samples: [10], count: 12.5, checksum: 'aa' }]]))]
    const table = formatResult({ name: 'starts', description: '', unit: 'choice', counted: 'rays', comparisons })
    expect(table.split('\n').slice(2)).toEqual([
      '| entities | contender | ns per choice | quartiles | ratio | rays per choice |',
      '| -------- | --------- | ------------- | --------- | ----- | --------------- |',
      '| 64       | ours      | 10            | 10 to 10  | 1     | 12.5            |',
    ])
  })

  it('marks growth above what the job needs', () => {
    const growths = [
      { operation: 'sort', axis: 'stacks', needs: 'linear', usual: 5, ratio: 12 },
      { operation: 'sort', axis: 'teams', needs: 'flat', usual: 5, ratio: 1.1 },
      { operation: 'give', axis: 'stacks', needs: 'linear', usual: 5, ratio: 43 },
      { operation: 'give', axis: 'teams', needs: 'flat', usual: 5, ratio: 9 },
    ] as const
    const text = formatGrowth({ sizes: { stacks: 200, teams: 100 }, growths, uncovered: [] })
    expect(text.split('\n').slice(4, 6)).toEqual([
      '| sort      | 12.0 L     | 1.1       |',
      '| give      | 43.0 L !   | 9.0 !     |',
    ])
  })

  it('prints a row for each contender', () => {
    const result = { name: 'hits', description: 'some hits', unit: 'hit', comparisons: [compare(1000, race('aa'))] }
    expect(formatResult(result).split('\n').slice(2)).toEqual([
      '| entities | contender | ns per hit | quartiles | ratio |',
      '| -------- | --------- | ---------- | --------- | ----- |',
      '| 1,000    | ours      | 30         | 20 to 40  | 1     |',
      '|          | theirs    | 60         | 45 to 75  | 2     |',
    ])
  })
})
