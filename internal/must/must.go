// Package must unwraps results whose error would be a fault in the program or
// in a test's fixture, never in a user's input.
package must

import "fmt"

// Get gives the value, or panics with the error.
func Get[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Narrow converts a number that is known to fit a smaller type, and panics if it does not.
func Narrow[T int8 | uint8 | uint16](n int) T {
	if int(T(n)) != n {
		panic(fmt.Sprintf("%d does not fit a %T", n, T(0)))
	}
	return T(n)
}
