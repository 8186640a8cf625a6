/** Runs the stages after type checking, in order, for one package. Start reading here. */
package jgo.compile.pipeline;
