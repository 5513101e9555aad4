// Submits a search of the demo shop, follows the run, and exits as `trodden run` would.
package main

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"fmt"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	pb "trodden.example/client/gen/trodden_core/v1"
)

const attempts = 10

func main() {
	if len(os.Args) < 3 {
		fmt.Fprintln(os.Stderr, "usage: client HOST:PORT APP_URL [EXPECTED_TEXT]")
		os.Exit(2)
	}
	expected := "Ceramic Mug"
	if len(os.Args) > 3 {
		expected = os.Args[3]
	}
	sentence := &pb.Assertion_Sentence{Sentence: `page contains "` + expected + `"`}
	result, err := run(os.Args[1], &pb.Job{
		Device: "web://",
		App:    &pb.App{Id: os.Args[2]},
		Case: &pb.Case{Name: "Find a mug", Steps: []*pb.Step{
			{Intent: `Search for "mug"`},
			{Assertions: []*pb.Assertion{{Form: sentence}}},
		}},
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(3)
	}
	fmt.Printf("%s: %s %s\n", result.Name, result.Status, result.Error)
	switch result.Status {
	case pb.Status_STATUS_PASSED, pb.Status_STATUS_HEALED:
	case pb.Status_STATUS_FAILED:
		os.Exit(1)
	default:
		os.Exit(3)
	}
}

func connect(server string) (*grpc.ClientConn, error) {
	ca := os.Getenv("TRODDEN_TLS_CA")
	if ca == "" {
		return grpc.Dial(server, grpc.WithInsecure())
	}
	tls, err := credentials.NewClientTLSFromFile(ca, "")
	if err != nil {
		return nil, err
	}
	return grpc.Dial(server, grpc.WithTransportCredentials(tls))
}

func run(server string, job *pb.Job) (*pb.CaseResult, error) {
	connection, err := connect(server)
	if err != nil {
		return nil, err
	}
	defer connection.Close()
	executor, ctx := pb.NewExecutorServiceClient(connection), context.Background()
	if token := os.Getenv("TRODDEN_TOKEN"); token != "" {
		ctx = metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+token)
	}

	// With the key and the sequence, trying again neither runs the case twice nor repeats an event.
	key := make([]byte, 16)
	if _, err := rand.Read(key); err != nil {
		return nil, err
	}
	submission := &pb.SubmitRunRequest{Job: job, Key: hex.EncodeToString(key)}
	var after int32
	for attempt := 1; ; attempt++ {
		result, err := follow(ctx, executor, submission, &after)
		if status.Code(err) != codes.Unavailable || attempt == attempts {
			return result, err
		}
		time.Sleep(time.Second)
	}
}

func follow(
	ctx context.Context, executor pb.ExecutorServiceClient, submission *pb.SubmitRunRequest, after *int32,
) (*pb.CaseResult, error) {
	submitted, err := executor.SubmitRun(ctx, submission)
	if err != nil {
		return nil, err
	}
	events, err := executor.WatchRun(ctx, &pb.WatchRunRequest{RunId: submitted.Run.Id, After: *after})
	if err != nil {
		return nil, err
	}
	for {
		reply, err := events.Recv()
		if err != nil {
			return nil, err
		}
		*after = reply.Sequence
		if action := reply.Event.GetAction(); action != nil {
			fmt.Println(action.Description)
		}
		if result := reply.Event.GetResult(); result != nil {
			return result, nil
		}
	}
}
