package imichi_test

import (
	"context"
	"errors"
	"fmt"

	"github.com/imichi-dev/imichi"
)

func Example() {
	engine, err := imichi.OpenStarter()
	if err != nil {
		panic(err)
	}
	defer engine.Close()

	answer, err := engine.Disambiguate(context.Background(), imichi.Request{Text: "She drank water."})
	if err != nil {
		panic(err)
	}
	for _, word := range answer.Words {
		if word.Sense != nil {
			fmt.Println(word.Start, word.End, word.Lemma)
		}
	}
	// Output:
	// 4 9 drink
	// 10 15 water
}

func ExampleOpen() {
	_, err := imichi.Open(context.Background(), imichi.Options{Store: "no/such/folder"})
	fmt.Println(errors.Is(err, imichi.ErrEmpty))
	// Output: true
}

func ExampleEngine_Subjects() {
	engine, err := imichi.OpenStarter()
	if err != nil {
		panic(err)
	}
	defer engine.Close()

	list, err := engine.Subjects(context.Background(), imichi.SubjectRequest{Text: "바다가 보인다. 바다는 넓다.", LabelLang: "en", Limit: 1})
	if err != nil {
		panic(err)
	}
	for _, subject := range list.Subjects {
		fmt.Println(subject.Code, subject.Label, len(subject.Mentions))
	}
	// Output: 018 sea 2
}

func ExampleEngine_Paths() {
	engine, err := imichi.OpenStarter()
	if err != nil {
		panic(err)
	}
	defer engine.Close()

	query := imichi.DefaultPathQuery()
	query.Relations = append(query.Relations, "is-a")
	found, err := engine.Paths(context.Background(), imichi.PathRequest{From: "000", To: "0", Query: &query})
	if err != nil {
		panic(err)
	}
	for _, step := range found.Paths[0].Steps {
		fmt.Println(step.From, step.Relation, step.To)
	}
	// Output:
	// 000 is-a 00
	// 00 is-a 0
}
