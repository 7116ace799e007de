package pages

import "strings"

// SignInRoute is the page at which a browser is asked for an editor's key.
const SignInRoute = "/sign-in"

// Access says whether a visitor may edit. The pages only offer what it allows:
// edits are published through the API, which checks for itself.
type Access struct {
	Author  string // of the visitor's edits; empty if the visitor may make none
	ByKeys  bool   // editors have keys, which fix their names
	Refusal string // without an author: why not, and how to get the right
	// CheckPreview, if set, refuses more edits than the visitor may preview.
	CheckPreview func(edits int) error
}

// MayEdit reports whether the visitor may publish edits.
func (v *visit) MayEdit() bool { return v.Access.Author != "" }

// SignInLink asks for an editor's key, and then leads back here.
func (v *visit) SignInLink() string {
	back := v.Link(v.Page)
	if !v.Posted {
		back = v.Here()
	}
	return v.Link(SignInRoute[1:], "to", strings.TrimPrefix(back, v.Root))
}

// signIn is reached once the browser has given a key, or if none is needed. What
// follows Root cannot name another site.
func signIn(v *visit) (any, error) {
	if page, _, _ := strings.Cut(v.Param("to"), "?"); page != "" && !strings.ContainsAny(page, `/\`) {
		return redirect(v.Root + v.Param("to")), nil
	}
	return redirect(v.Link("draft")), nil
}
