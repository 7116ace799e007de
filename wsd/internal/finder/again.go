package finder

import (
	"cmp"
	"slices"
	"sort"
)

// ChooseAgain chooses between findings and their rivals by better probabilities of the listed
// words. A rival wins if it is likely, and likelier than each listed word that it overlaps. It
// takes the place of a name, a number or an unlisted word only if it covers all of that.
func ChooseAgain(findings, rivals []Finding, probability func(*Finding) float32) (_ []Finding, changed bool) {
	rivals = slices.DeleteFunc(slices.Clone(rivals), func(f Finding) bool { return probability(&f) <= likelier })
	slices.SortStableFunc(rivals, func(a, b Finding) int { return cmp.Compare(probability(&b), probability(&a)) })
	for _, rival := range rivals {
		first := sort.Search(len(findings), func(i int) bool { return findings[i].End > rival.Start })
		end := sort.Search(len(findings), func(i int) bool { return findings[i].Start >= rival.End })
		if slices.ContainsFunc(findings[first:end], func(f Finding) bool {
			if f.Kind == Listed {
				return probability(&f) >= probability(&rival)
			}
			return f.Start < rival.Start || f.End > rival.End
		}) {
			continue
		}
		if !changed {
			findings, changed = slices.Clone(findings), true
		}
		findings = slices.Replace(findings, first, end, rival)
	}
	return findings, changed
}
