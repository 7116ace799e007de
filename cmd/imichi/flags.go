package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/imichi-dev/imichi/graph"
	"github.com/imichi-dev/imichi/internal/browse"
	"github.com/imichi-dev/imichi/internal/lists"
	"github.com/imichi-dev/imichi/internal/textfile"
	"github.com/imichi-dev/imichi/text"
	"github.com/imichi-dev/imichi/wsd"
)

// applyEnvironment gives each flag that is not on the command line the value of
// its variable, unless that is empty. A list's items are separated by commas.
func applyEnvironment(cmd *cobra.Command) (err error) {
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		variable := "IMICHI_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		values := []string{os.Getenv(variable)}
		if f.Changed || values[0] == "" || f.Annotations[cobra.FlagSetByCobraAnnotation] != nil {
			return
		}
		if _, list := f.Value.(pflag.SliceValue); list {
			if values = strings.Split(values[0], ","); strings.TrimSpace(strings.Join(values, "")) == "" {
				// Such as "$A,$B" with neither set, which must not give a server with no key.
				err = errors.Join(err, fmt.Errorf("%s: the list has no item; fill it in, or unset it", variable))
			}
		}
		for _, value := range values {
			if bad := f.Value.Set(strings.TrimSpace(value)); bad != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", variable, bad))
			}
		}
	})
	return err
}

// A choice is a flag's value that must be one of a few.
type choice[T ~string] struct {
	value   *T
	allowed []T
}

func (c choice[T]) String() string { return string(*c.value) }
func (c choice[T]) Type() string   { return "string" }

func (c choice[T]) Set(s string) error {
	if lang, ok := any(T(s)).(text.Lang); ok { // EN and en-US are en
		s = string(lang.Primary())
	}
	if !slices.Contains(c.allowed, T(s)) {
		return fmt.Errorf("it must be one of %s", list(c.allowed))
	}
	*c.value = T(s)
	return nil
}

// choiceFlag adds a flag whose choices show in the help, and complete in a shell.
func choiceFlag[T ~string](cmd *cobra.Command, value *T, name, usage string, allowed ...T) {
	cmd.Flags().Var(choice[T]{value, allowed}, name, usage+": "+list(allowed))
	_ = cmd.RegisterFlagCompletionFunc(name, // fails only for a flag that is missing or has one
		cobra.FixedCompletions(convertStrings[string](allowed), cobra.ShellCompDirectiveNoFileComp))
}

// checkChoices checks a flag that takes several of a few values.
func checkChoices[T ~string](name string, given, allowed []T) error {
	for _, item := range given {
		if err := (choice[T]{new(T), allowed}).Set(string(item)); err != nil {
			return misuse("invalid item %q in --%s: %w", item, name, err)
		}
	}
	return nil
}

// A probability is a flag's value from 0 to 1.
type probability float64

func (p *probability) String() string { return fmt.Sprint(float64(*p)) }
func (p *probability) Type() string   { return "float" }

func (p *probability) Set(s string) error {
	value, err := strconv.ParseFloat(s, 64)
	if err != nil || !(value >= 0 && value <= 1) {
		return errors.New("it must be a number from 0 to 1")
	}
	*p = probability(value)
	return nil
}

func minConfidenceFlag(flags *pflag.FlagSet, value *float64) {
	flags.Var((*probability)(value), "min-confidence", "abstain below this confidence, from 0 to 1")
}

func list[T ~string](items []T) string { return strings.Join(convertStrings[string](items), ", ") }

func convertStrings[To, From ~string](items []From) []To {
	return lists.Map(items, func(item From) To { return To(item) })
}

func jsonFlag(cmd *cobra.Command) *bool { return cmd.Flags().Bool("json", false, "print JSON") }

func quietFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().BoolP("quiet", "q", false, "show no progress")
}

func encodingFlag(cmd *cobra.Command, value *string, of string) {
	cmd.Flags().StringVar(value, "encoding", "", "the `name` of the encoding of "+of+", such as shift-jis or euc-kr (default utf-8)")
}

func holdoutFlag(cmd *cobra.Command, paths *[]string) {
	cmd.Flags().StringArrayVar(paths, "holdout", nil, "a `file` of text to leave out, or a folder of *.jsonl files; repeat the flag for more")
}

// checkHoldout refuses "--holdout test/*.txt". The shell spreads that over
// several arguments, and all but the first would be learned from.
func checkHoldout(args []string) error {
	for i, arg := range args {
		if arg != "--holdout" || i+2 >= len(args) || strings.HasPrefix(args[i+2], "-") {
			continue
		}
		held, next := args[i+1], args[i+2]
		if ext := textfile.Extension(next); ext == ".jsonl" || ext != "" && ext == textfile.Extension(held) {
			return misuse("--holdout takes one file, so it is unclear whether %s is to be held out or read: "+
				"give each file a --holdout of its own, or name their folder; what is to be read can go before the flag", next)
		}
	}
	return nil
}

// flagError rewords an error about a request's or a query's field for the command
// line. Names gives the fields that are arguments; the rest are flags.
func flagError(err error, names map[string]string) error {
	var field, message string
	if e, ok := errors.AsType[*wsd.RequestError](err); ok {
		field, message = e.Field, e.Message
	} else if e, ok := errors.AsType[*browse.Error](err); ok {
		field, message = e.Field, e.Message
	} else if e, ok := errors.AsType[*graph.QueryError](err); ok {
		field, message = e.Parameter, e.Reason
	} else {
		return err
	}
	if name, ok := names[field]; ok {
		return fmt.Errorf("%s: %s", name, message)
	}
	return misuse("--%s: %s", strings.ReplaceAll(field, "_", "-"), message)
}
