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

// Unique gives a new list without the repeats, in the order in which the items first come.
func Unique[T comparable](list []T) (unique []T) {
	for _, item := range list {
		if !slices.Contains(unique, item) {
			unique = append(unique, item)
		}
	}
	return unique
}

// Filter gives a new list of the items that pass a test, or nil if none does.
func Filter[T any](list []T, test func(T) bool) (passed []T) {
	for _, item := range list {
		if test(item) {
			passed = append(passed, item)
		}
	}
	return passed
}

// Map gives what f makes of each item. The result is never nil, so that JSON shows a list.
func Map[From, To any](list []From, f func(From) To) []To {
	mapped := make([]To, len(list))
	for i, item := range list {
		mapped[i] = f(item)
	}
	return mapped
}
