// Package lists has what package slices lacks for short lists.
package lists

import "slices"

// AppendNew appends the items that are neither the zero value nor in the list already.
func AppendNew[T comparable](list []T, items ...T) []T {
	var zero T
	for _, item := range items {
		if item != zero && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
