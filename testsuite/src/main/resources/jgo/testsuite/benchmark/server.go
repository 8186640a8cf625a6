// A program with many dependencies, for measuring a rebuild.
package main

import (
	"encoding/json"
	"log"
	"net/http"
)

func main() {
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		json.NewEncoder(w).Encode(r.URL.Query())
	})
	log.Fatal(http.ListenAndServe("localhost:0", nil))
}
